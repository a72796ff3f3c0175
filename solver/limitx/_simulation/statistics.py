"""What many games say about their players."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from limitx._base.errors import whole_number
from limitx._model.aims import Aim
from limitx._model.game import Game
from limitx._render.labels import told_apart
from limitx._search.engine import Series
from limitx._simulation.intervals import normal_interval, share_interval


@dataclass(frozen=True, eq=False)
class PlayerResult:
    """How one player did. Each array has an entry for each game, in order."""

    name: str
    values: NDArray[np.float64]  # final scores, shares of the win, or 1 if a target was reached
    parts: dict[str, NDArray[np.int32]]  # of the score
    luck: NDArray[np.float64] | None  # what the draws gave or took; zero on average
    _kind: Literal["points", "shares", "near shares"] = field(default="points", repr=False)

    @property
    def mean(self) -> float:
        return float(self.values.mean())

    @property
    def sd(self) -> float | None:
        """The standard deviation of one game; None after a single game."""
        return float(self.values.std(ddof=1)) if len(self.values) > 1 else None

    @property
    def ci95(self) -> tuple[float, float] | None:
        """The 95% interval of the mean; None after one game, or if all had the same points."""
        if (sd := self.sd) is None:
            return None
        if self._kind == "shares":
            return share_interval(self.mean, len(self.values))
        return normal_interval(self.mean, sd, len(self.values), in_shares=self._kind != "points")

    def _derived(self, name: str, values: NDArray[np.float64]) -> "PlayerResult":
        """Of differences in the same unit, which may lie outside 0 to 1."""
        return PlayerResult(
            name, values, {}, None, "points" if self._kind == "points" else "near shares"
        )

    @property
    def luck_adjusted(self) -> "PlayerResult | None":
        """The same games less their luck: the same expected mean, with a narrower interval."""
        if self.luck is None:
            return None
        return self._derived(self.name, self.values - self.luck)

    def histogram(self, bars: int = 16) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The final scores (whatever the values measure) in at most `bars` bars of a round width.

        Returns the counts and the edges; a bar holds its lower edge but not its upper one.
        """
        bars = whole_number("bars", bars, 2, 10**6)
        points = np.sum(list(self.parts.values()), axis=0) if self.parts else np.floor(self.values)
        scores = points.astype(np.int64)
        low, high = int(scores.min()), int(scores.max())
        widths = (step * 10**power for power in count() for step in (1, 2, 5))
        width = next(width for width in widths if high // width - low // width < bars)
        counts = np.bincount(scores // width - low // width)
        return counts, (low // width + np.arange(len(counts) + 1)) * width

    def to_dict(self) -> dict[str, Any]:
        parts = {name: float(points.mean()) for name, points in self.parts.items()}
        data = {**self._summary(), "parts": parts}
        if adjusted := self.luck_adjusted:
            data["luck_adjusted"] = adjusted._summary()
        return data

    def _summary(self) -> dict[str, Any]:
        return {"mean": self.mean, "sd": self.sd, "ci95": self.ci95 and list(self.ci95)}


@dataclass(frozen=True, eq=False)
class Simulation:
    """The results of `simulate`. `values`, `mean`, `sd` and `ci95` are those of `player`."""

    start: Game
    players: tuple[PlayerResult, ...]
    seed: int | None  # None when deals were given
    nodes: int  # like `seconds`, of this run alone
    seconds: float
    resumed: int  # games that an earlier run had played
    _series: Series = field(repr=False)

    @property
    def aim(self) -> Aim:
        """What the values measure."""
        return self._series.measure

    @property
    def player(self) -> PlayerResult:
        """The first of `players`, unless another was asked for."""
        return self.players[self._series.lead]

    @property
    def games(self) -> int:
        return len(self.values)

    @property
    def values(self) -> NDArray[np.float64]:
        return self.player.values

    @property
    def mean(self) -> float:
        return self.player.mean

    @property
    def sd(self) -> float | None:
        return self.player.sd

    @property
    def ci95(self) -> tuple[float, float] | None:
        return self.player.ci95

    @cached_property
    def by_seat(self) -> tuple[PlayerResult, ...]:
        """How each seat did, whoever sat there."""
        seats, games = len(self.players), np.arange(self.games)
        shifts, first = self._series.shifts(self.games), self.players[0]

        def of_seat(seat: int) -> PlayerResult:
            def pick(by_player: list[Any]) -> NDArray[Any]:
                column: NDArray[Any] = np.stack(by_player)[(seat + shifts) % seats, games]
                return column

            return PlayerResult(
                f"seat {seat + 1}",
                pick([each.values for each in self.players]),
                {name: pick([each.parts[name] for each in self.players]) for name in first.parts},
                None if first.luck is None else pick([each.luck for each in self.players]),
                first._kind,
            )

        return tuple(map(of_seat, range(seats)))

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each game and seat, as `limitx simulate --csv` prints them."""
        return list(self._rows())

    def _rows(self) -> Iterator[dict[str, Any]]:
        names = told_apart([player.name for player in self.players])
        for index, shift in enumerate(map(int, self._series.shifts(self.games))):
            for seat in range(len(names)):
                place = (seat + shift) % len(names)
                player = self.players[place]
                parts = {name: int(points[index]) for name, points in player.parts.items()}
                yield {
                    "game": self._series.numbers[index],
                    "seat": seat + 1,
                    "player": names[place],
                    "value": float(player.values[index]),
                    "score": sum(parts.values()),
                    **(parts if len(parts) > 1 else {}),
                    **({} if player.luck is None else {"luck": float(player.luck[index])}),
                }

    def to_dict(self) -> dict[str, Any]:
        """What `limitx simulate --json` prints."""
        seats = self.by_seat if len(self.players) > 1 else ()
        return {
            "game": self.start.name,
            **self.start._rules_key(),
            **({"aim": self.aim} if "aim" in self.start._question_keys(self.aim) else {}),
            "games": self.games,
            "seed": self.seed,
            **self.player.to_dict(),
            "players": [{"name": player.name, **player.to_dict()} for player in self.players],
            **({"by_seat": [seat.to_dict() for seat in seats]} if seats else {}),
            "nodes": self.nodes,
            "seconds": self.seconds,
        }


@dataclass(frozen=True, eq=False)
class Comparison:
    """The results of `compare`: the same games, played in two ways."""

    base: Simulation
    versus: Simulation

    @property
    def difference(self) -> PlayerResult:
        """Game by game, what the player got in `versus` more than in `base`."""
        old, new = self.base.player, self.versus.player
        parts = {name: new.parts[name] - old.parts[name] for name in old.parts}
        luck = None if old.luck is None or new.luck is None else new.luck - old.luck
        return replace(old._derived("difference", new.values - old.values), parts=parts, luck=luck)

    def to_rows(self) -> list[dict[str, Any]]:
        """The rows of both simulations, with "run" to tell "base" from "versus"."""
        return list(self._rows())

    def _rows(self) -> Iterator[dict[str, Any]]:
        runs = {"base": self.base, "versus": self.versus}
        return ({"run": name, **row} for name, run in runs.items() for row in run._rows())

    def to_dict(self) -> dict[str, Any]:
        """What `limitx simulate --versus ... --json` prints."""
        difference = self.difference
        signs = {"better": 1, "equal": 0, "worse": -1}
        counts = {name: int((np.sign(difference.values) == signs[name]).sum()) for name in signs}
        return {
            **self.base.to_dict(),
            "versus": self.versus.to_dict(),
            "difference": difference.to_dict() | counts,
        }
