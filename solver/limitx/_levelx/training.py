"""Training by self-play: the core plays and finds gradients, and Adam learns from a replay."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from limitx._engine import kernel_for
from limitx._levelx import _core

DEFAULT_GAMES = 300_000
DEFAULT_WIDTH = 128

_GAMES_PER_ROUND = 64  # played by one set of weights
_ROUNDS_PER_ADVANCE = 16
_REPLAY_LESSONS = 1 << 15  # about 750 games: older targets would hold the values back
_BATCH_LESSONS = 512
_STEPS_PER_ROUND = 12  # so that a lesson is seen about twice

_PEAK_RATE = 2e-3
_WARM_UP_STEPS = 100
_GRADIENT_DECAY = 0.9
_SQUARE_DECAY = 0.998
_WEIGHT_DECAY = 0.02
# Keeps the moments of a feature that never comes up from sinking into slow subnormal numbers.
_GRADIENT_FLOOR = 1e-12


class Trainer:
    """Uses only arithmetic that IEEE 754 fixes, so a seed gives one network on any machine."""

    layout = _core.FEATURE_LAYOUT

    def __init__(
        self, game: str, *, games: int | None, seed: int, threads: int, shape: dict[str, int]
    ) -> None:
        for key in shape.keys() - {"width"}:
            raise ValueError(f"a Level X network has only a width; leave out {key}")
        self.games = games or DEFAULT_GAMES
        self.games_done = 0
        self.shape = {"width": DEFAULT_WIDTH, **shape}
        self._seed, self._threads, self._kernel = seed, threads, kernel_for(game)
        self._weights = np.frombuffer(_core.random_weights(self.shape["width"], seed), np.float32)
        self._mean = np.zeros_like(self._weights)
        self._square = np.zeros_like(self._weights)
        self._gradient = np.zeros_like(self._weights)
        self._replay = np.zeros((_REPLAY_LESSONS, _core.LESSON_BYTES), np.uint8)
        self._lessons_seen = 0
        self._steps = 0

    def adopt(self, weights: bytes) -> None:
        self._weights[:] = np.frombuffer(weights, "<f4")

    def advance(self) -> dict[str, float]:
        games_before, lessons_before = self.games_done, self._lessons_seen
        errors: list[float] = []
        for _ in range(_ROUNDS_PER_ADVANCE):
            if self.games_done < self.games:
                games = min(_GAMES_PER_ROUND, self.games - self.games_done)
                self._play(games)
                errors += [self._learn() for _ in range(_STEPS_PER_ROUND)]
                self.games_done += games
        if not errors:
            return {}
        turns = (self._lessons_seen - lessons_before) / (self.games_done - games_before)
        return {"error in %": 100 * float(np.sqrt(np.mean(errors))), "turns": turns}

    def weights(self) -> bytes:
        return self._weights.astype("<f4").tobytes()

    def state(self) -> dict[str, NDArray[Any]]:
        return {
            "games_done": np.array(self.games_done),
            "lessons_seen": np.array(self._lessons_seen),
            "steps": np.array(self._steps),
            "weights": self._weights.copy(),
            "mean": self._mean.copy(),
            "square": self._square.copy(),
            "replay": self._replay[: self._lessons_seen].copy(),
        }

    def restore(self, state: dict[str, NDArray[Any]]) -> None:
        self.games_done = int(state["games_done"])
        self._lessons_seen = int(state["lessons_seen"])
        self._steps = int(state["steps"])
        self._weights[:] = state["weights"]
        self._mean[:] = state["mean"]
        self._square[:] = state["square"]
        self._replay[: self._lessons_seen] = state["replay"]

    def _engine(self) -> _core.Engine:
        return _core.Engine(self.shape["width"], self._weights.view(np.uint8), self._kernel)

    def _play(self, games: int) -> None:
        played = self._engine().lessons(self._seed, self.games_done, games, self._threads)
        lessons = np.frombuffer(played, np.uint8).reshape(-1, _core.LESSON_BYTES)
        self._replay[(self._lessons_seen + np.arange(len(lessons))) % _REPLAY_LESSONS] = lessons
        self._lessons_seen += len(lessons)

    def _learn(self) -> float:
        # NumPy promises the same raw bits in every version, but not the same derived integers.
        bits = np.random.PCG64([self._seed, self._steps]).random_raw(_BATCH_LESSONS)
        batch = self._replay[bits % np.uint64(min(self._lessons_seen, _REPLAY_LESSONS))]
        error = self._engine().gradient(batch.reshape(-1), self._gradient)
        self._steps += 1
        remaining = 1 - self.games_done / self.games
        self._adam_step(_PEAK_RATE * remaining * min(1, self._steps / _WARM_UP_STEPS))
        return error

    def _adam_step(self, rate: float) -> None:
        """Works in place, with the gradient as scratch. The warm-up replaces bias correction."""
        scratch = self._gradient
        scratch += _GRADIENT_FLOOR
        self._mean *= _GRADIENT_DECAY
        self._mean += scratch
        scratch *= scratch
        self._square *= _SQUARE_DECAY
        self._square += scratch
        np.sqrt(self._square, out=scratch)
        scratch += 1e-3
        np.divide(self._mean, scratch, out=scratch)
        # The moments are kept as decayed sums; this factor turns their ratio into that of means.
        scratch *= rate * (1 - _GRADIENT_DECAY) / float(np.sqrt(1 - _SQUARE_DECAY))
        self._weights *= 1 - rate * _WEIGHT_DECAY
        self._weights -= scratch
