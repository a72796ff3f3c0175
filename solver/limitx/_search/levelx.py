"""Level X's searches and games, in the library's terms."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast

from limitx._base.errors import OutOfReachError
from limitx._games.game import Game, Turn
from limitx._games.levelx import _core
from limitx._games.levelx.notation import MOVE_NAMES, ROLL_NAMES, parse_roll
from limitx._search.engine import Engine, Estimate, Outcomes, Ranking, Series
from limitx._search.networks import Network
from limitx._search.options import SearchOptions

if TYPE_CHECKING:
    from numpy.typing import NDArray


class LevelXEngine(Engine):
    NEWEST_LAYOUT = _core.NEWEST_LAYOUT
    BASELINES = ("greedy", "random")
    noise = 0.015

    def __init__(self, network: Network, kernel: str) -> None:
        self._core = _core.Engine(network.layout, network.shape["width"], network.weights, kernel)

    @staticmethod
    def kernels() -> list[str]:
        return _core.kernels()

    def rank(self, game: Game, draw: str, options: SearchOptions) -> Ranking:
        with _within_reach():
            moves, nodes = self._core.rank(game._position.board, parse_roll(draw), options)
        named = [(MOVE_NAMES[move], value, depth, exact) for move, value, depth, exact in moves]
        return Ranking(named, nodes)

    def value(self, game: Game, options: SearchOptions) -> Estimate:
        with _within_reach():
            return Estimate(*self._core.value(game._position.board, options))

    def play(self, series: Series) -> Outcomes:
        import numpy as np

        numbers, seats = series.numbers, series.start.seats
        players = [
            (player.strategy, player.options, cast(LevelXEngine, engine)._core)
            for player, engine in zip(series.players, series.engines, strict=True)
        ]
        with _within_reach():
            played = self._core.play(
                series.start._position.board,
                players,
                series.seed,
                numbers.start,
                len(numbers),
                series.threads,
                series.luck,
                series.rotates,
            )
        seat_of_player = (np.arange(seats) - series.shifts(len(numbers))[:, np.newaxis]) % seats

        def by_player(by_seat: bytearray, kind: type) -> "NDArray[Any]":
            table: NDArray[Any] = np.frombuffer(by_seat, kind).reshape(-1, seats)
            return np.take_along_axis(table, seat_of_player, axis=1)

        return Outcomes(
            by_player(played.shares, np.float64),
            {"points": by_player(played.points, np.int32)},
            by_player(played.luck, np.float64) if series.luck else None,
            [_history(turns) for turns in played.turns] if series.record else None,
            played.nodes,
        )


def _history(turns: bytes) -> list[Turn]:
    pairs = zip(turns[::2], turns[1::2], strict=True)
    return [Turn(ROLL_NAMES[roll], MOVE_NAMES[move]) for roll, move in pairs]


@contextmanager
def _within_reach() -> Iterator[None]:
    try:
        yield
    except _core.OutOfReach:
        raise OutOfReachError(
            "an exact result is out of reach here; in reach are the last round and, for two "
            "players, endings with few chips left (about 18, once two rows are closed)"
        ) from None
