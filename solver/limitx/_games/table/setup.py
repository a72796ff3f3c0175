"""A table's position, and its start in a game file: the seats, their boards and their names."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from limitx._base.errors import RuleError, located, quoted
from limitx._games.players import read_players
from limitx._games.tiles._core import EMPTY
from limitx._games.tiles.game import TileGame
from limitx._games.tiles.notation import Notation, notation_of

MAX_SEATS = 6

_PLAYER_KEYS = ("name", "board")


class Table(NamedTuple):
    """The boards hold the same tiles, but for the pending one."""

    boards: tuple[bytes, ...]  # as the core takes them
    names: tuple[str | None, ...]
    pending: int | None = None  # the tile that some seats have yet to place
    mover: int = 0  # the first of those, unless another seat was chosen

    def who(self, seat: int) -> str:
        """A seat as a message names it."""
        name = self.names[seat]
        return f"player {seat + 1}" + (f" ({quoted(name)})" if name else "")


def read_table(name: str, data: Mapping[str, Any]) -> Table:
    counts = range(1, MAX_SEATS + 1)
    boards, names = [], []
    for called, player in read_players(data.get("players"), "a table", counts, _PLAYER_KEYS):
        names.append(called)
        with located(f"player {len(names)}"):
            boards.append(TileGame._read_setup(name, player))
    table = Table(tuple(boards), tuple(names))
    _check_same_tiles(notation_of(name), table)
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
