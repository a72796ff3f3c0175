"""Training by self-play: the core plays and finds gradients, and Adam learns from a replay."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from limitx._families.levelx import _core
from limitx._families.levelx.search.engine import SEARCH_CONSTANTS, LevelXEngine
from limitx._model.rules import Rules
from limitx._search.networks import Network
from limitx._training.averaging import move_mean
from limitx._training.optimiser import Adam, Floats
from limitx._training.ramp import Ramp
from limitx._training.replay import Replay
from limitx._training.starts import Start
from limitx._training.trainer import Trainer

DEFAULT_GAMES = 300_000
DEFAULT_WIDTH = 128

_GAMES_PER_ROUND = 64  # played by one set of weights
_ROUNDS_PER_ADVANCE = 16
_REPLAY_PAIRS = 400_000  # about 8,500 games
_LEAST_REPLAY = 32_768
_BATCH_PAIRS = 1024
_GAMES_PER_STEP = 8  # so that a pair is seen about three times
_GAP_WEIGHT = 6.0  # see csrc/levelx/training/gradient.h

_PEAK_RATE, _REFINING_RATE = 2e-3, 1e-3
_WARM_UP_STEPS = 100
_SQUARE_DECAY, _EPSILON = 0.998, 1e-3


class LevelXTrainer(Trainer):
    """Uses only arithmetic that IEEE 754 fixes, so a seed gives one network on any machine."""

    def __init__(
        self,
        rules: Rules,
        design: Network,
        *,
        games: int | None,
        seed: int,
        threads: int,
        start: Start,
    ) -> None:
        for key in design.shape.keys() - {"width"}:
            raise ValueError(f"a Level X network has only a width; leave out {key}")
        self.games = games or DEFAULT_GAMES
        self.games_done = 0
        self._rules, self._design, self._seed, self._threads = rules, design, seed, threads
        first = _core.random_weights(design.shape["width"], seed)
        self._weights = np.frombuffer(first, np.float32)
        self._averaged = self._weights.copy()
        self._adam = Adam(len(self._weights), _SQUARE_DECAY, _EPSILON)
        self._peak_rate = _REFINING_RATE if start is Start.REFINING else _PEAK_RATE
        self._ramp = Ramp(self._peak_rate / _WARM_UP_STEPS)
        self._gradient = np.zeros_like(self._weights)
        self._replay = Replay(_REPLAY_PAIRS, _core.PAIR_BYTES)
        self._pairs_seen = 0
        self._steps = 0
        self._start = start

    @staticmethod
    def design(rules: Rules, shape: dict[str, int]) -> Network:
        shape, learnt = {"width": DEFAULT_WIDTH} | shape, rules.changes()
        return Network(
            rules.game, _core.LAYOUT, shape, "", 0, b"", "gate", learnt, SEARCH_CONSTANTS
        )

    def adopt(self, network: Network) -> None:
        self._averaged[:] = self._weights[:] = np.frombuffer(network.weights, "<f4")

    def advance(self, teacher: Network | None) -> dict[str, float]:
        games_before, pairs_before = self.games_done, self._pairs_seen
        errors: list[tuple[float, float]] = []
        for _ in range(_ROUNDS_PER_ADVANCE):
            if self.games_done < self.games:
                games = min(_GAMES_PER_ROUND, self.games - self.games_done)
                self._play(games, teacher)
                errors += [self._learn() for _ in range(0, games, _GAMES_PER_STEP)]
                self.games_done += games
                rounds = self.games_done / _GAMES_PER_ROUND
                move_mean(self._averaged, self._weights, rounds, self._start)
        if not errors:
            return {}
        turns = (self._pairs_seen - pairs_before) / (self.games_done - games_before)
        error, gap = (100 * np.sqrt(np.mean(errors, axis=0))).tolist()
        return {"error in %": error, "gap in %": gap, "turns": turns}

    def weights(self) -> bytes:
        return self._averaged.astype("<f4").tobytes()

    def state(self) -> dict[str, NDArray[Any]]:
        return {
            "games_done": np.array(self.games_done),
            "pairs_seen": np.array(self._pairs_seen),
            "steps": np.array(self._steps),
            "weights": self._weights.copy(),
            "averaged": self._averaged.copy(),
            **self._adam.arrays(),
            **self._ramp.arrays(),
            "pairs": self._replay.oldest_first(),
        }

    def restore(self, state: dict[str, NDArray[Any]]) -> None:
        self.games_done = int(state["games_done"])
        self._steps = int(state["steps"])
        self._weights[:] = state["weights"]
        self._adam.restore(state)
        self._ramp.restore(state)
        self._averaged[:] = state["averaged"]
        self._pairs_seen = int(state["pairs_seen"])
        self._replay.add(state["pairs"])

    def _engine(self, weights: Floats) -> _core.Engine:
        return LevelXEngine(self._rules, self._design._replace(weights=weights.tobytes()))._core

    def _play(self, games: int, teacher: Network | None) -> None:
        engine = (
            LevelXEngine(self._rules, teacher)._core if teacher else self._engine(self._averaged)
        )
        played = engine.self_play(self._seed, self.games_done, games, self._threads)
        self._replay.add(np.frombuffer(played, np.uint8))
        self._pairs_seen += len(played) // _core.PAIR_BYTES

    def _learn(self) -> tuple[float, float]:
        # NumPy promises the same raw bits in every version, but not the same derived integers.
        bits = np.random.PCG64([self._seed, self._steps]).random_raw(_BATCH_PAIRS)
        window = self._replay.window(self._pairs_seen, _LEAST_REPLAY, self._start)
        batch = self._replay.by_age((bits % np.uint64(window)).astype(np.int64)).tobytes()
        errors = self._engine(self._weights).gradient(batch, _GAP_WEIGHT, self._gradient)
        self._steps += 1
        share = (1 - self.games_done / self.games) * min(1, self._steps / _WARM_UP_STEPS)
        self._adam.step(self._weights, self._gradient, self._ramp.towards(self._peak_rate * share))
        return errors
