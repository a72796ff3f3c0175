import click

import limitx
from limitx_cli.commands._options import (
    about,
    file_argument,
    json_option,
    search_options,
)
from limitx_cli.console import output
from limitx_cli.families.registry import family_of
from limitx_cli.playing.entries import read_entry
from limitx_cli.playing.practice import taken_back
from limitx_cli.playing.saved import SavedGame
from limitx_cli.playing.search import Search
from limitx_cli.terminal.views.turns import turn_lines


@click.command("move")
@file_argument
@click.argument("words", nargs=-1, required=True, metavar="DRAW [MOVE]")
@search_options
@json_option
def command(
    file: str, words: tuple[str, ...], player: str | None, as_json: bool, search: Search
) -> None:
    """Record a move; the best one, if none is given.

    At a table, MOVE is a cell for the next seat that has yet to place, or one for each seat.

    \b
    Examples:
      limitx move board.json 12-11-10 A1
      limitx move board.json 9 6 5
      limitx move table.json 9-6-5 A1,G4
      limitx move table.json 9-6-5 G4 --player Blue
      limitx move game.json 1,1,3,4 5,9
    """
    saved = SavedGame(file)
    before = saved.read()
    with about(file):
        before = before.for_player(player)
        draw, move = read_entry(before, words, before.pending)
        if move is None:
            move = limitx.choose(before, draw, **search.keywords())
        after = before.play(draw, move)
    saved.write(after)
    family = family_of(after)
    with saved.reporting():
        if as_json:
            draw, move, seat = taken_back(after, before)
            table = (
                {"waiting": [each + 1 for each in after.waiting]}
                if family.has_rival_boards(after)
                else {}
            )
            placed = {} if seat is None else {"player": seat + 1}
            return output.show_json(
                {"draw": draw, "move": move, **placed, **table, "finished": after.finished}
            )
        position = family.view().position(family.shown_to(after, before.mover + 1))
        return output.show([*position, "", *turn_lines(before, after)])
