import click

from limitx_cli.commands._options import about, file_argument, json_option, player_option, read_game
from limitx_cli.console import output
from limitx_cli.families.registry import family_of
from limitx_cli.playing.entries import amend_as_typed
from limitx_cli.playing.saved import SavedGame
from limitx_cli.terminal.views.turns import amended_line, history_lines


@click.command("amend")
@file_argument
@click.argument("number", type=int, required=False, metavar="[N")
@click.argument("words", nargs=-1, metavar="DRAW MOVE]")
@player_option
@json_option
def command(
    file: str, number: int | None, words: tuple[str, ...], player: str | None, as_json: bool
) -> None:
    """Correct move N, and keep the later ones.

    N counts from 1. Leave out the DRAW or the MOVE to keep it. With FILE alone, list the moves with
    their numbers. At a table, MOVE is a cell for each seat, or one for --player.

    \b
    Examples:
      limitx amend board.json
      limitx amend board.json 12 9-6-5 B1
      limitx amend board.json 12 B1
      limitx amend table.json 12 B1 --player Blue
    """
    if number is None and not as_json:
        return output.show(history_lines(read_game(file)))
    if number is None or not words:
        raise click.UsageError("Give the move's number N, then its right DRAW and MOVE.")
    saved = SavedGame(file)
    before = saved.read()
    with about(file):
        after = amend_as_typed(before, number, words, player)
    saved.write(after)
    with saved.reporting():
        if as_json:
            turn, was = after.history[number - 1], before.history[number - 1]
            return output.show_json(
                {
                    "number": number,
                    **turn._asdict(),
                    "was": was._asdict(),
                    "finished": after.finished,
                }
            )
        family = family_of(after)
        position = family.view().position(family.shown_to(after, player))
        return output.show([*position, "", amended_line(before, after, number)])
