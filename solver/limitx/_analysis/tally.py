"""Sums over one player's reviewed games."""

import re
from collections.abc import Iterator
from math import inf
from statistics import fmean, stdev
from typing import Any, NamedTuple

from limitx._analysis.grades import STAGES, Marks, level_of, marked_habits, marks_of, stage_of
from limitx._analysis.habits import habits_of
from limitx._analysis.review_record import ReviewRecord
from limitx._model.rules import Rules
from limitx._search.mentor import Ladder, ladder_of
from limitx._simulation.intervals import normal_interval

_MOST_PERIODS = 12
_EXAMPLES = 3  # of each habit


class Sitting(NamedTuple):
    """What one player's moves cost in one game."""

    name: str
    seats: int
    moves: int
    luck: float
    result: float
    by_stage: list[float]
    marks: Marks


class When(NamedTuple):
    """Where a game stands in time."""

    started: float  # seconds since 1970; minus infinity where the file does not say
    file: str
    line: int

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file

    def order(self) -> tuple[object, ...]:
        """File names count as people read them: 2 comes before 10."""
        parts = re.split(r"([0-9]{1,18})", self.file.casefold())
        natural = [int(part) if place % 2 else part for place, part in enumerate(parts)]
        return self.started, natural, self.line


def sittings_of(review: ReviewRecord) -> list[Sitting]:
    sittings = []
    for seat, player in zip(review._seats, review.players, strict=True):
        moves = [move for move in review.moves if move.seat == seat]
        by_stage = [0.0] * len(STAGES)
        for move in moves:
            by_stage[stage_of(review, move)] += move.loss
        if moves:
            figures = len(moves), player.luck, player.result, by_stage, marks_of(review, seat)
            sittings.append(Sitting(player.name, review.game.seats, *figures))
    return sittings


def _mean(values: list[float], lowest: float = -inf) -> dict[str, Any]:
    mean = fmean(values)
    sd = stdev(values) if len(values) > 1 else 0
    # Rounding leaves a trace where all games agree.
    interval = normal_interval(mean, sd * (sd > 1e-6 * abs(mean)), len(values), in_shares=False)
    return {"mean": mean, "ci95": interval and [max(lowest, interval[0]), interval[1]]}


class PlayerTally:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._sittings: list[tuple[When, Sitting]] = []

    def add(self, sitting: Sitting, when: When) -> None:
        self._sittings.append((when, sitting))

    def to_dict(self) -> dict[str, Any]:
        sittings = [sitting for _, sitting in self._sittings]
        graded = self._graded(self._sittings)
        return {
            "games": len(sittings),
            "moves": sum(each.moves for each in sittings),
            "level": level_of(graded),
            "loss": _mean([sum(each.by_stage) for each in sittings], 0),
            "luck": _mean([each.luck for each in sittings]),
            "result": _mean([each.result for each in sittings]),
            "stages": {
                name: _mean([each.by_stage[stage] for each in sittings], 0)
                | {"level": level_of(graded, stage)}
                for stage, name in enumerate(STAGES)
            },
            "over_time": list(self._periods()),
            "habits": sorted(self._habits(graded), key=lambda habit: -habit["loss"]),
        }

    def _graded(self, games: list[tuple[When, Sitting]]) -> list[tuple[Ladder, Marks]]:
        return [
            (ladder_of(self._rules, each.seats), each.marks)
            for _, each in games
            if any(each.marks.moves)
        ]

    def _habits(self, graded: list[tuple[Ladder, Marks]]) -> Iterator[dict[str, Any]]:
        for name, share, usual in marked_habits(graded):
            slips = [
                (slip, when)
                for when, each in self._sittings
                for slip in each.marks.slips
                if slip.habit == name
            ]
            habit, worst = (
                habits_of(self._rules)[name],
                sorted(slips, key=lambda pair: -pair[0].loss),
            )
            yield {
                "habit": name,
                "definition": habit.definition,
                "advice": habit.advice,
                "loss": sum(slip.loss for slip, _ in slips) / len(graded),
                "moves": len(slips),
                "share": share,
                "usual_share": usual,
                "examples": [
                    {"source": when.place, "number": slip.number, "loss": slip.loss}
                    for slip, when in worst[:_EXAMPLES]
                ],
            }

    def _periods(self) -> Iterator[dict[str, Any]]:
        ordered, step = sorted(self._sittings, key=lambda pair: pair[0].order()), 1
        while len(ordered) > _MOST_PERIODS * step:
            step *= 2
        for first in range(0, len(ordered), step):
            period = ordered[first : first + step]
            yield {
                "first": first + 1,
                "last": first + len(period),
                "files": list(dict.fromkeys(when.file for when, _ in period)),
                **_mean([sum(each.by_stage) for _, each in period], 0),
                "level": level_of(self._graded(period)),
                "result": _mean([each.result for _, each in period])["mean"],
                "luck": _mean([each.luck for _, each in period])["mean"],
            }


def grades_of(review: ReviewRecord) -> dict[int, dict[str, Any]]:
    """By seat, for those that have moved."""
    grades, movers = {}, {move.seat for move in review.moves}
    for seat, sitting in zip(sorted(movers), sittings_of(review), strict=True):
        tally = PlayerTally(review.game._rules)
        tally.add(sitting, When(0, "", 0))
        grades[seat] = tally.to_dict()
    return grades
