"""A table's position, and its start in a game file: the seats, their boards and their names."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from limitx._base.errors import FileError, RuleError, located, quoted
from limitx._families.tiles._core import EMPTY
from limitx._families.tiles.game import TileGame
from limitx._families.tiles.match import Match, read_carried, read_match
from limitx._families.tiles.notation import Notation
from limitx._families.tiles.rules import TileRules
from limitx._model.game import FILE_FORMAT
from limitx._model.keys import names_a_cell, standard_keys
from limitx._model.players import read_players

MAX_SEATS = 6

_PLAYER_KEYS = ("name", "board", "carried")


class Table(NamedTuple):
    """The boards hold the same tiles, but for the pending one."""

    boards: tuple[bytes, ...]  # as the core takes them
    names: tuple[str | None, ...]
    carried: tuple[int, ...]
    match: Match | None
    pending: int | None = None  # the tile that some seats have yet to place
    mover: int = 0  # the first of those, unless another seat was chosen

    def who(self, seat: int) -> str:
        """A seat as a message names it."""
        name = self.names[seat]
        return f"player {seat + 1}" + (f" ({quoted(name)})" if name else "")


def check_is_a_table(data: Mapping[str, Any]) -> None:
    """Refuses a file with "players" that may well be meant as something else."""
    seats = data["players"] if isinstance(data["players"], (list, tuple)) else ()
    turns = data["moves"] if isinstance(data.get("moves"), (list, tuple)) else ()
    is_plainly_a_table = (
        data.get("format") not in (None, FILE_FORMAT, str(FILE_FORMAT))
        or bool(data.get("rules"))
        or any(
            isinstance(seat, Mapping) and "board" in standard_keys(seat, ("board",))
            for seat in seats
        )
        or any(isinstance(turn, list) and list in map(type, turn[1:]) for turn in turns)
    )
    if data.get("game") is None and not is_plainly_a_table:
        raise FileError('"players" needs the game; add "game": "levelx", "limit" or "easy"')
    if "board" in data or any(map(names_a_cell, data)):
        raise FileError(
            '"players" makes this a table, where each has a board of their own, as in '
            '"players": [{"board": {"D4": "1-2-3"}}, {"board": {"A1": "1-2-3"}}]; '
            'for one board, call the key "_players"'
        )


def read_table(rules: TileRules, data: Mapping[str, Any]) -> Table:
    counts = range(1, MAX_SEATS + 1)
    boards, names, carried = [], [], []
    for called, player in read_players(data.get("players"), "a table", counts, _PLAYER_KEYS):
        names.append(called)
        with located(f"player {len(names)}"):
            boards.append(TileGame._read_setup(rules, player))
            carried.append(read_carried(player.get("carried")))
    table = Table(tuple(boards), tuple(names), tuple(carried), read_match(data.get("match")))
    _check_same_tiles(rules.notation, table)
    return table


def _check_same_tiles(notation: Notation, table: Table) -> None:
    """Blames a board that differs from the most others, as the slip is likeliest there."""
    held = [frozenset(board) - {EMPTY} for board in table.boards]
    usual = max(held, key=held.count)
    for seat, tiles in enumerate(held):
        faults = []
        if extra := sorted(tiles - usual):
            cell = notation.cell_names[table.boards[seat].index(extra[0])]
            faults.append(f"has {notation.tile_names[extra[0]]} on {cell}")
        if missing := sorted(usual - tiles):
            faults.append(f"lacks {notation.tile_names[missing[0]]}")
        if faults:
            raise RuleError(
                f"all boards must hold the same tiles, but {table.who(seat)} "
                f"{' and '.join(faults)}, unlike {table.who(held.index(usual))}"
            )
