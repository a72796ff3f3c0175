"""Level X's searches and games, in the library's terms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast

from limitx._base.errors import OutOfReachError
from limitx._families.levelx import _core
from limitx._families.levelx.notation import MOVE_NAMES, ROLL_NAMES, parse_roll
from limitx._model.aims import Aim
from limitx._model.game import Game, Turn
from limitx._model.options import SearchOptions
from limitx._model.rules import Rules
from limitx._search.engine import Estimate, Outcomes, Ranking, Series
from limitx._search.learnt import LearntEngine
from limitx._search.networks import Network

if TYPE_CHECKING:
    from numpy.typing import NDArray

# A new network starts with these. The noise is a share of the win.
SEARCH_CONSTANTS = {"noise": 0.015}

_FLOAT_BYTES = 4
_IN_THE_CORE = ("engine", "greedy", "random")


class LevelXEngine(LearntEngine):
    LAYOUT = _core.LAYOUT
    ACTIVATIONS = ("rectifier", "gate")

    def __init__(self, rules: Rules, network: Network) -> None:
        self.kernel = self.chosen_kernel()
        gated = network.activation == "gate"
        self._core = _core.Engine(network.shape["width"], network.weights, self.kernel, gated)

    @staticmethod
    def kernels() -> list[str]:
        return _core.kernels()

    @staticmethod
    def upgraded(rules: Rules, network: Network) -> Network:
        """Layout 1 lacks the threats, and both 1 and 2 some features. Those get no weight."""
        if network.layout in (1, 2):
            width, weights = network.shape["width"], network.weights
            weights = _with_zeros(weights, _core.late_feature_weights(width))
            if network.layout == 1:
                weights = _with_zeros(weights, _core.threat_weights(width))
            network = network._replace(layout=_core.LAYOUT, weights=weights)
        return network._replace(activation="rectifier", search=SEARCH_CONSTANTS)

    def rank(
        self, game: Game, draw: str, aim: Aim, options: SearchOptions, watched: Sequence[str]
    ) -> Ranking:
        with _within_reach():
            moves, nodes = self._core.rank(game._position.board, parse_roll(draw), options)
        named = [(MOVE_NAMES[move], value, depth, exact) for move, value, depth, exact in moves]
        return Ranking(named, nodes)

    def value(self, game: Game, aim: Aim, options: SearchOptions) -> Estimate:
        with _within_reach():
            return Estimate(*self._core.value(game._position.board, options))

    def check_luck(self, start: Game, aims: Sequence[Aim]) -> None:
        """Every game has it."""

    def play(self, series: Series) -> Outcomes | None:
        import numpy as np

        if any(player.strategy not in _IN_THE_CORE for player in series.players):
            return None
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


def _with_zeros(weights: bytes, added: range) -> bytes:
    place = _FLOAT_BYTES * added.start
    return weights[:place] + bytes(_FLOAT_BYTES * len(added)) + weights[place:]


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
