from typing import Any

import click

import limitx
from limitx_cli import terminal
from limitx_cli.options import about, file_argument, json_option, read_game, search_options
from limitx_cli.views.hint import DEFAULT_TOP, evaluation_lines, hint_lines


@click.command("hint")
@file_argument
@click.argument("draw", nargs=-1)
@search_options
@click.option(
    "--top",
    type=click.IntRange(1, 10**6),
    metavar="N",
    help=f"List the N best moves.  [default: {DEFAULT_TOP}; all in JSON]",
)
@json_option
def command(
    file: str, draw: tuple[str, ...], top: int | None, as_json: bool, **search: Any
) -> None:
    """Rank every move for a tile or a roll.

    With no DRAW, give the value of the position. FILE is a game file, or - for standard input.

    \b
    Examples:
      limit-hint board.json 12-11-10
      levelx-hint game.json 1,1,3,4
      limitx hint board.json 9 6 5 --time 2 --top 3 --json
    """
    game = read_game(file)
    if not draw:
        with about(file):
            evaluation = limitx.evaluate(game, **search)
        if as_json:
            return terminal.show_json(evaluation.to_dict())
        return terminal.show(evaluation_lines(evaluation))
    with about(file):
        hint = limitx.hint(game, " ".join(draw), **search)
    if as_json:
        return terminal.show_json(hint.to_dict(top))
    return terminal.show(hint_lines(hint, top))
