"""The tile games' greedy player."""

from functools import cache

from limitx._families.tiles._core import EMPTY
from limitx._families.tiles.notation import Notation


def greedy_cell(notation: Notation, board: bytes, tile: int) -> int:
    """The first cell that leaves the most stripe points on unspoilt lines of the main board."""
    gains = stripe_gains(notation, board, tile)
    return max(gains, key=gains.__getitem__)


def stripe_gains(notation: Notation, board: bytes, tile: int) -> dict[int, int]:
    """By empty cell, what the tile adds to those points."""
    numbers = notation.tiles[tile].numbers
    gains = {cell: 0 for cell, held in enumerate(board) if held == EMPTY}
    for direction, cells in _scoring_lines(notation):
        shown = [notation.tiles[board[c]].numbers[direction] for c in cells if c not in gains]
        if len(set(shown)) <= 1:
            gain = numbers[direction] if shown[:1] in ([], [numbers[direction]]) else -sum(shown)
            for cell in gains.keys() & cells:
                gains[cell] += gain
    return gains


@cache
def _scoring_lines(notation: Notation) -> list[tuple[int, tuple[int, ...]]]:
    return [(line.direction, line.cells) for line in notation.rules.lines if not line.scrapyard]
