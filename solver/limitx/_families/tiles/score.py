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
    """It is safe once `points` reaches `target`."""

    state: str  # "open", "safe" or "lost"
    lines: int
    silver: int
    gold: int
    points: int  # the greatest of those three, or by other rules their sum
    target: int
    penalty: int  # as a positive number


@dataclass(frozen=True)
class Ray:
    """A line of suns or of moons that scores."""

    symbol: str
    cells: tuple[str, ...]
    points: int


@dataclass(frozen=True)
class TileScore(Score):
    """`total` is the sum of the first four fields."""

    lines: int
    bonus: int
    ray: int
    scrapyard: int  # 0, or the penalty as a negative number once the ScrapYard is full
    all_lines: tuple[Line, ...]
    bonus_tiles: tuple[BonusTile, ...]
    rays: tuple[Ray, ...]  # the longer first
    scrapyard_standing: Scrapyard | None  # None in Take It Easy

    @property
    def ray_cells(self) -> tuple[str, ...]:
        """Of the longest ray."""
        return self.rays[0].cells if self.rays else ()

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
            "rays": [asdict(ray) | {"cells": list(ray.cells)} for ray in self.rays],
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
        scrapyard = Scrapyard(
            standing.scrapyard_state, *standing.scrapyard_routes, standing.scrapyard_points, *stakes
        )
    rays = _find_rays(notation, board) if standing.ray else ()
    finished = _core.EMPTY not in board
    return TileScore(finished, (sum(parts),), *parts, lines, bonus_tiles, rays, scrapyard)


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


def _find_rays(notation: Notation, board: bytes) -> tuple[Ray, ...]:
    """The lines that account for the points of the rays."""
    rules, longest = notation.rules, dict[str, Ray]()
    for line in sorted(rules.lines, key=lambda line: -len(line.cells)):
        if line.scrapyard or any(board[cell] == _core.EMPTY for cell in line.cells):
            continue
        symbol, *others = {notation.tiles[board[cell]].symbol for cell in line.cells}
        if symbol and not others:
            cells = tuple(notation.cell_names[cell] for cell in line.cells)
            longest.setdefault(symbol, Ray(symbol, cells, len(cells) * rules.ray_points_per_tile))
    return tuple(longest.values())[: None if rules.rays_by_symbol else 1]
