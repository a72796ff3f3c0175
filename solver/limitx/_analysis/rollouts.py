"""Playing the leading moves of a hint out to the end, all on the same draws."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from limitx._base.errors import whole_number
from limitx._model.aims import MAX_TARGET, Aim
from limitx._model.game import Game
from limitx._model.options import (
    MAX_DEPTH,
    MAX_SEED,
    Resources,
    SearchOptions,
    move_count,
    search_options,
    spelt_out,
)
from limitx._search.hints import Hint, rank_moves
from limitx._simulation.intervals import share_interval
from limitx._simulation.running import run_series
from limitx._simulation.simulate import plan_series
from limitx._simulation.statistics import PlayerResult

MAX_ROLLOUTS = 10_000_000


class Measurement(NamedTuple):
    """A mean over rollouts, with its 95% interval; that is None after a single game."""

    mean: float
    ci95: tuple[float, float] | None

    def to_dict(self) -> dict[str, Any]:
        return {"mean": self.mean, "ci95": self.ci95 and list(self.ci95)}


@dataclass(frozen=True, eq=False)
class RolledMove:
    """How the games after one move ended for the player who made it."""

    move: str
    values: NDArray[np.float64]  # for each game: the final score, the share of the win, or 1 or 0
    value: Measurement
    sd: float | None  # of `values`
    gap: Measurement  # the hint's best move less this one, game by game
    scrapyard_missed: Measurement | None  # None in a game without a ScrapYard
    target_reached: Measurement | None  # None without a target

    def to_dict(self) -> dict[str, Any]:
        chances = {"scrapyard_missed": self.scrapyard_missed, "target_reached": self.target_reached}
        return {
            "move": self.move,
            **self.value.to_dict(),
            "sd": self.sd,
            "gap": self.gap.to_dict(),
            **{key: chance and chance.to_dict() for key, chance in chances.items()},
        }


@dataclass(frozen=True, eq=False)
class Rollouts:
    """The result of `rollouts`. The moves are in the order of the hint."""

    hint: Hint
    moves: tuple[RolledMove, ...]
    games: int  # for each move
    seed: int
    depth: int
    target: int | None
    luck: bool  # whether each `value` and `gap` is luck-adjusted
    seconds: float

    def to_dict(self) -> dict[str, Any]:
        """What `limitx hint --rollouts N --json` prints under "rollouts"."""
        keys = ("games", "seed", "depth", "target", "luck", "seconds")
        moves = [move.to_dict() for move in self.moves]
        return {**{key: getattr(self, key) for key in keys}, "moves": moves}


@spelt_out
def rollouts(
    hint: Hint,
    games: int,
    *,
    top: int = 5,
    target: int | None = None,
    seed: int = 0,
    luck: bool = False,
    depth: int = 1,
    progress: Callable[[int, int], None] | None = None,
    **search: Unpack[Resources],
) -> Rollouts:
    """Plays `games` games on from each of the `top` moves of `hint`, with hints of `depth`.

    Game n has the same draws after every move. The mover keeps the hint's aim, and other boards
    play for their mean. `target` is a number of points for the mover to reach; it is counted, not
    played for. With `luck`, means and gaps are luck-adjusted, which narrows their intervals. Pass
    the hint's `network` again, if it had one.
    `progress` is called with (games done, all games).
    """
    games = whole_number("the number of rollouts", games, 1, MAX_ROLLOUTS)
    leading = hint.moves[: move_count(top)]
    seed = whole_number("seed", seed, 0, MAX_SEED)
    depth = whole_number("the depth of rollouts", depth, 1, MAX_DEPTH)
    if target is not None:
        target = whole_number("target", target, -MAX_TARGET, MAX_TARGET)
    options = search_options(depth, **search)
    started = perf_counter()
    results: list[PlayerResult] = []

    def report(done: int, _: int | None) -> None:
        if progress:
            progress(games * len(results) + done, games * len(leading))

    game = hint.game if hint.aim == "win" else hint.game._own_board()
    for entry in leading:
        after = game.play(hint.draw, entry.move)
        while after.pending:
            after = after.play(hint.draw, rank_moves(after, hint.draw, options, "score").best)
        results.append(_play_on(after, game.mover, hint.aim, games, seed, luck, options, report))
    moves = tuple(
        _summarise(entry.move, result, results[0], hint.aim != "score", target)
        for entry, result in zip(leading, results, strict=True)
    )
    return Rollouts(hint, moves, games, seed, depth, target, bool(luck), perf_counter() - started)


def _play_on(
    game: Game,
    seat: int,
    aim: Aim,
    games: int,
    seed: int,
    adjusted: bool,
    options: SearchOptions,
    progress: Callable[[int, int], None],
) -> PlayerResult:
    """How one seat fares from here."""
    if game.finished:
        score = game.score()
        final = score._parts(seat)
        parts = {name: np.full(games, points, np.int32) for name, points in final.items()}
        value: float = score.totals[seat]
        if aim == "win":
            value = (value == score.total) / score.totals.count(score.total)
        if isinstance(aim, int):
            value = value >= aim
        return PlayerResult(
            "", np.full(games, float(value)), parts, None, "points" if aim == "score" else "shares"
        )

    series = plan_series(game, games, seed, None, 0, None, adjusted, options, aim, seat + 1)
    (simulation,) = run_series([series], None, None, progress)
    return simulation.by_seat[seat]


def _summarise(
    move: str, result: PlayerResult, best: PlayerResult, shares: bool, target: int | None
) -> RolledMove:
    steady = result.luck_adjusted or result
    gap = best._derived("", (best.luck_adjusted or best).values - steady.values)
    value = Measurement(steady.mean, steady.ci95)
    if shares:  # taking out luck can carry a near certainty just past it
        low, high = (min(max(end, 0), 1) for end in steady.ci95 or (0, 1))
        value = Measurement(min(max(steady.mean, 0), 1), steady.ci95 and (low, high))
    scrapyard = result.parts.get("scrapyard")
    return RolledMove(
        move,
        result.values,
        value,
        result.sd,
        Measurement(gap.mean, (0.0, 0.0) if result is best and gap.sd == 0 else gap.ci95),
        None if scrapyard is None else _chance(scrapyard < 0),
        None if target is None else _chance(np.sum(list(result.parts.values()), axis=0) >= target),
    )


def _chance(outcomes: NDArray[Any]) -> Measurement:
    games, mean = len(outcomes), float(outcomes.mean())
    return Measurement(mean, share_interval(mean, games) if games > 1 else None)
