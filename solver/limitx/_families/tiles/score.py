"""A board's score and its detail, as the core counts them, under the names that users know."""

from dataclasses import asdict, dataclass
from typing import Any

from limitx._families.tiles import _core
from limitx._families.tiles.notation import DIRECTIONS, Notation
from limitx._model.game import Score

PARTS = ("lines", "bonus", "ray", "scrapyard")  # without a ScrapYard, only the first


@dataclass(frozen=True)
class Line:
    """A line of the board, and how it stands."""

    direction: str  # "vertical", "rising" or "falling"
    cells: tuple[str, ...]
    scrapyard: bool
    state: str  # "empty", "alive", "complete" or "dead"
    number: int | None  # of a line that is alive or complete
    needed: int  # empty cells
    points: int  # 0 until it is complete


@dataclass(frozen=True)
class BonusTile:
    """A gold or silver tile that has been placed."""

    cell: str
    tile: str
    scrapyard: bool
    points: int  # earned so far


@dataclass(frozen=True)
class Scrapyard:
    """It is safe once `lines`, `silver` or `gold`, each on its own, reaches `target`."""

    state: str  # "open", "safe" or "lost"
    lines: int
    silver: int
    gold: int
    target: int
    penalty: int  # as a positive number

    @property
    def points(self) -> int:
        return max(self.lines, self.silver, self.gold)


@dataclass(frozen=True)
class TileScore(Score):
    """`total` is the sum of the first four fields."""

    lines: int
    bonus: int
    ray: int
    scrapyard: int  # 0, or the penalty as a negative number once the ScrapYard is full
    all_lines: tuple[Line, ...]
    bonus_tiles: tuple[BonusTile, ...]
    ray_cells: tuple[str, ...]  # of the ray that scores
    scrapyard_standing: Scrapyard | None  # None in Take It Easy

    def to_dict(self) -> dict[str, Any]:
        standing = self.scrapyard_standing
        return {
            "lines": self.lines,
            "bonus": self.bonus,
            "ray": self.ray,
            "scrapyard": self.scrapyard,
            "total": self.total,
            "finished": self.finished,
            "complete_lines": [
                {
                    "direction": line.direction,
                    "cells": list(line.cells),
                    "scrapyard": line.scrapyard,
                    "number": line.number,
                    "points": line.points,
                }
                for line in self.all_lines
                if line.state == "complete"
            ],
            "bonus_tiles": [asdict(tile) for tile in self.bonus_tiles],
            "ray_cells": list(self.ray_cells),
            "scrapyard_standing": standing and asdict(standing),
        }

    def _parts(self, seat: int) -> dict[str, int]:
        names = PARTS if self.scrapyard_standing else PARTS[:1]
        return {name: getattr(self, name) for name in names}


def score_board(notation: Notation, board: bytes) -> TileScore:
    rules = notation.rules
    standing = rules.standing(board)
    parts = (standing.lines, standing.bonus, standing.ray, standing.scrapyard)
    lines = tuple(
        _describe(notation, line, line_standing)
        for line, line_standing in zip(rules.lines, standing.line_standings, strict=True)
    )
    bonus_tiles = tuple(
        BonusTile(cell.name, notation.tile_names[board[code]], cell.scrapyard, points)
        for code, points in sorted(standing.bonus_earned.items())
        for cell in [notation.cells[code]]
    )
    scrapyard = None
    if standing.scrapyard_state is not None:
        stakes = (rules.scrapyard_target, abs(rules.scrapyard_penalty))
        scrapyard = Scrapyard(standing.scrapyard_state, *standing.scrapyard_routes, *stakes)
    ray_cells = _find_ray(notation, board, standing.ray)
    finished = _core.EMPTY not in board
    return TileScore(finished, (sum(parts),), *parts, lines, bonus_tiles, ray_cells, scrapyard)


def _describe(notation: Notation, line: _core.Line, standing: _core.LineStanding) -> Line:
    number = None
    if standing.points:
        state, number = "complete", standing.points // len(line.cells)
    elif not standing.numbers:
        state = "dead"
    elif standing.needed == len(line.cells):
        state = "empty"
    else:
        state, number = "alive", standing.numbers[0]
    cells = tuple(notation.cell_names[cell] for cell in line.cells)
    direction = DIRECTIONS[line.direction]
    return Line(direction, cells, line.scrapyard, state, number, standing.needed, standing.points)


def _find_ray(notation: Notation, board: bytes, points: int) -> tuple[str, ...]:
    """The cells of a line that accounts for the ray's `points`."""
    for line in notation.rules.lines if points else ():
        tiles = [notation.tiles[board[cell]] for cell in line.cells if board[cell] != _core.EMPTY]
        worth = len(tiles) * notation.rules.ray_points_per_tile
        full = len(tiles) == len(line.cells) and not line.scrapyard
        if full and worth == points and len({tile.symbol for tile in tiles}) == 1:
            return tuple(notation.cell_names[cell] for cell in line.cells)
    return ()
