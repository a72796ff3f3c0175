"""What is likely to become of a board's lines, ray, bonus tiles and ScrapYard after a move."""

from collections.abc import Sequence
from functools import cached_property
from statistics import pstdev
from typing import Any, Self, cast

from limitx._analysis.why.forecast import Forecast
from limitx._analysis.why.reasons import Contrast, arranged, plain_contrast
from limitx._analysis.why.tally import Measure, Tally
from limitx._families.tiles import _core
from limitx._families.tiles.analysis.aim_reasons import aimed_contrast
from limitx._families.tiles.analysis.reasons import Ending, point_reasons
from limitx._families.tiles.game import TileGame
from limitx._families.tiles.score import PARTS, Line
from limitx._families.tiles.search.engine import TileEngine
from limitx._model.options import SearchOptions
from limitx._search.hints import Hint, RankedMove
from limitx._search.loading import engine_for


class TileForecast(Forecast):
    def __init__(self, hint: Hint, entry: RankedMove, options: SearchOptions) -> None:
        super().__init__(hint, entry, options)
        after = cast(TileGame, hint.game._own_board().play(hint.draw, entry.move))
        engine = cast(TileEngine, engine_for(after._rules, options.network))
        played = _core.prospects(engine._core, after._position, options.threads)
        self._notation, self._score = after._notation, after.score()
        self._mirror_image = _opposite(after, entry.move) if len(after.board) == 1 else None
        self._totals = _summed(played.parts)
        expected = entry.value if entry.expected is None else entry.expected
        self._tally = Tally(self._totals, expected, played.complete)
        self._parts = dict(zip(PARTS, played.parts, strict=True))
        self._lines = list(zip(self._score.all_lines, played.lines, strict=True))
        self._earnings = {
            self._notation.tile_names[tile]: points for tile, points in played.bonus_tiles.items()
        }
        # The bonus tiles that can count: on the main board, or in the bag and so without a cell.
        self._bonus_cells: dict[str, str | None] = {
            **{tile.tile: tile.cell for tile in self._score.bonus_tiles if not tile.scrapyard},
            **{tile: None for tile in after.draws() if tile in self._earnings},
        }

    def facts(self) -> dict[str, Any]:
        limit = self._score.scrapyard_standing is not None
        return {
            "parts": {name: self._tally.mean(points) for name, points in self._parts.items()},
            "lines": [self._line(*pair) for pair in self._lines if pair[0].state == "alive"],
            "bonus_tiles": [self._bonus_tile(*placed) for placed in self._bonus_cells.items()],
            "ray": self._ray() if limit else None,
            "scrapyard": {"chance": self._scrapyard_safe().mean} if limit else None,
            "scores": self._tally.percentiles(self._totals),
            "games": self._tally.games,
        }

    def contrast(self, worse: Self) -> Contrast:
        better, other = self.entry, worse.entry
        if other.move == self._mirror_image:
            same = (
                f"{better.move} and {other.move} are the same move, after half a turn of the board."
            )
            return Contrast(arranged([], better.value - other.value, better.move), same)
        before = cast(TileGame, self.hint.game._own_board())
        found = list(point_reasons(before, self.hint.draw, self._ending, worse._ending))
        if self.hint.aim == "score":
            return plain_contrast(self.hint, better, other, found)
        return aimed_contrast(self.hint, better, other, found, pstdev(self._totals), self.options)

    @cached_property
    def _ending(self) -> Ending:
        shown = {number for tile in self._notation.tiles.values() for number in tile.numbers}
        numbers = {number: [0] * self._tally.games for number in sorted(shown)}
        for line, points in self._lines:
            for game, earned in enumerate(() if line.scrapyard else points):
                if earned:
                    numbers[earned // len(line.cells)][game] += earned
        return Ending(
            self.entry.move,
            self._score,
            {number: self._tally.measure(points) for number, points in numbers.items()},
            {name: self._tally.mean(points) for name, points in self._parts.items()},
            {tile: self._tally.mean(points) for tile, points in self._earnings.items()},
        )

    def _line(self, line: Line, points: list[int]) -> dict[str, Any]:
        return {
            "cells": list(line.cells),
            "direction": line.direction,
            "scrapyard": line.scrapyard,
            "number": line.number,
            "points": (line.number or 0) * len(line.cells),
            "chance": self._scoring(points).mean,
        }

    def _bonus_tile(self, tile: str, cell: str | None) -> dict[str, Any]:
        earned = self._earnings[tile]
        full = self._notation.tiles[self._notation.tile_codes[tile]].bonus
        return {
            "tile": tile,
            "cell": cell,
            "points": full,
            "chance": self._scoring(earned).mean,
            "full_chance": self._tally.mean([points == full for points in earned]),
            "expected": self._tally.mean(earned),
        }

    def _ray(self) -> dict[str, Any]:
        earned, each = self._parts["ray"], self._notation.rules.ray_points_per_tile
        lengths = {len(line.cells) for line, _ in self._lines if not line.scrapyard}
        if self._notation.rules.rays_by_symbol:  # then it is the tiles of both rays
            lengths |= {sun + moon for sun in lengths for moon in lengths}
        return {
            "chance": self._scoring(earned).mean,
            "lengths": {
                str(length): self._tally.mean([points == length * each for points in earned])
                for length in sorted(lengths)
            },
        }

    def _scoring(self, points: list[int]) -> Measure:
        return self._tally.measure(list(map(bool, points)))

    def _scrapyard_safe(self) -> Measure:
        return self._tally.measure([not penalty for penalty in self._parts["scrapyard"]])


def _opposite(game: TileGame, name: str) -> str:
    scrapyard = next(cell.scrapyard for cell in game.cells if cell.name == name)
    names = [cell.name for cell in game.cells if cell.scrapyard == scrapyard]
    return names[-1 - names.index(name)]


def _summed(columns: Sequence[list[int]]) -> list[int]:
    return [sum(game) for game in zip(*columns, strict=True)]
