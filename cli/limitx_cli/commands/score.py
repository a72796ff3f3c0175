import click

from limitx_cli.commands._options import file_argument, json_option, player_option, read_game
from limitx_cli.console import output
from limitx_cli.families.registry import family_of


@click.command("score")
@file_argument
@player_option
@json_option
def command(file: str, player: str | None, as_json: bool) -> None:
    """Show the score with its parts.

    Before the end of a game, that is what has been banked so far. A table lists every seat, under
    the board of the leader or of --player.

    \b
    Example:
      limitx score board.json
    """
    game = read_game(file)
    family, score = family_of(game), game.score()
    leader = score.match_totals.index(max(score.match_totals)) + 1
    game = family.shown_to(game, leader if player is None else player)
    if as_json:
        output.show_json(game._rules_key() | score.to_dict())
    else:
        view = family.view()
        output.show([*view.position(game), "", *view.score(game)])
