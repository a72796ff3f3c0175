"""Sums over one player's reviewed games."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from limitx._analysis.review_record import ReviewedMove, ReviewRecord
from limitx._model.game import DealtGame
from limitx._simulation.intervals import normal_interval

STAGES = ("early", "middle", "late")  # the thirds of a game

_MOST_PERIODS = 12


class Sitting(NamedTuple):
    """What one player's moves cost in one game."""

    name: str
    moves: int
    luck: float
    result: float
    by_stage: list[float]
    mistakes: list[tuple[str, float]]  # each one's habit and loss


class When(NamedTuple):
    """Where a game stands in time."""

    started: float  # seconds since 1970; minus infinity where the file does not say
    file: str
    line: int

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
            by_stage[int(len(STAGES) * _part_played(review, move))] += move.loss
        mistakes = [(move.habit, move.loss) for move in moves if move._cost[0]]
        if moves:
            sittings.append(
                Sitting(player.name, len(moves), player.luck, player.result, by_stage, mistakes)
            )
    return sittings


def _part_played(review: ReviewRecord, move: ReviewedMove) -> float:
    """In a game of no fixed length, it is of the turns that are recorded."""
    board = move.hint.game._own_board()
    if isinstance(board, DealtGame):
        return board._part_played
    return (move.number - 1) / len(review.game.history)


@dataclass
class _Moments:
    games: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.games += 1
        self.total += value
        self.squares += value * value

    def to_dict(self, lowest: float = float("-inf")) -> dict[str, Any]:
        mean = self.total / self.games
        if self.games == 1:
            return {"mean": mean, "ci95": None}
        variance = max(0, self.squares - self.total * mean) / (self.games - 1)
        # Sums of squares leave a trace of rounding where all games agree.
        sd = sqrt(variance) if variance > 1e-12 * self.squares else 0
        interval = normal_interval(mean, sd, self.games, in_shares=False)
        return {"mean": mean, "ci95": interval and [max(lowest, interval[0]), interval[1]]}


class PlayerTally:
    def __init__(self) -> None:
        self._moves = 0
        self._loss, self._luck, self._result = _Moments(), _Moments(), _Moments()
        self._stages = [_Moments() for _ in STAGES]
        self._losses: list[tuple[When, float]] = []
        self._habit_moves: Counter[str] = Counter()
        self._habit_losses: dict[str, float] = {}

    def add(self, sitting: Sitting, when: When) -> None:
        self._moves += sitting.moves
        self._luck.add(sitting.luck)
        self._result.add(sitting.result)
        self._loss.add(sum(sitting.by_stage))
        self._losses.append((when, sum(sitting.by_stage)))
        for moments, loss in zip(self._stages, sitting.by_stage, strict=True):
            moments.add(loss)
        for habit, loss in sitting.mistakes:
            self._habit_moves[habit] += 1
            self._habit_losses[habit] = self._habit_losses.get(habit, 0) + loss

    def to_dict(self) -> dict[str, Any]:
        games = self._loss.games
        return {
            "games": games,
            "moves": self._moves,
            "loss": self._loss.to_dict(0),
            "luck": self._luck.to_dict(),
            "result": self._result.to_dict(),
            "stages": {
                stage: moments.to_dict(0)
                for stage, moments in zip(STAGES, self._stages, strict=True)
            },
            "over_time": list(self._periods()),
            "habits": [
                {"habit": habit, "loss": loss / games, "moves": self._habit_moves[habit]}
                for habit, loss in sorted(self._habit_losses.items(), key=lambda pair: -pair[1])
            ],
        }

    def _periods(self) -> Iterator[dict[str, Any]]:
        ordered, step = sorted(self._losses, key=lambda pair: pair[0].order()), 1
        while len(ordered) > _MOST_PERIODS * step:
            step *= 2
        for first in range(0, len(ordered), step):
            period, moments = ordered[first : first + step], _Moments()
            for _, loss in period:
                moments.add(loss)
            files = list(dict.fromkeys(when.file for when, _ in period))
            yield {
                "first": first + 1,
                "last": first + len(period),
                "files": files,
            } | moments.to_dict(0)
