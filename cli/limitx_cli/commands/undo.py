import click

from limitx_cli.commands._options import about, file_argument, json_option, player_option
from limitx_cli.console import output
from limitx_cli.families.registry import family_of
from limitx_cli.playing.practice import taken_back
from limitx_cli.playing.saved import SavedGame
from limitx_cli.terminal.views.turns import taken_back_line


@click.command("undo")
@file_argument
@player_option
@json_option
def command(file: str, player: str | None, as_json: bool) -> None:
    """Take back the last move.

    At a table that is one seat's cell: the last seat's that has placed, or that of --player.

    \b
    Example:
      limitx undo board.json
    """
    saved = SavedGame(file)
    game = saved.read()
    family = family_of(game)
    with about(file):
        earlier = family.undo(game, player)
    saved.write(earlier)
    with saved.reporting():
        draw, move, seat = taken_back(game, earlier)
        if as_json:
            output.show_json(
                {"draw": draw, "move": move} | ({} if seat is None else {"player": seat + 1})
            )
        else:
            shown = earlier if seat is None else earlier.for_player(seat + 1)
            news = click.style(taken_back_line(game, earlier), bold=True)
            output.show([*family.view().position(shown), "", news])
