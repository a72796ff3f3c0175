"""The latest samples of a training run, from which batches are drawn."""

import numpy as np
from numpy.typing import NDArray

from limitx._training.starts import Start

# Old targets came from a weaker network, so a run from nothing replays only this share of all.
_RECENT_SHARE = 0.1


class Replay:
    def __init__(self, capacity: int, sample_bytes: int) -> None:
        self._rows = np.zeros((capacity, sample_bytes), np.uint8)
        self._added = 0

    def __len__(self) -> int:
        return min(self._added, len(self._rows))

    def add(self, samples: NDArray[np.uint8]) -> None:
        rows = samples.reshape(-1, self._rows.shape[1])
        self._rows[np.arange(self._added, self._added + len(rows)) % len(self._rows)] = rows
        self._added += len(rows)

    def window(self, seen: int, least: int, start: Start) -> int:
        """How many of the newest samples to learn from, in a run that has made `seen` of them."""
        recent = int(_RECENT_SHARE * seen) if start is Start.FROM_NOTHING else seen
        return min(len(self), max(least, recent))

    def by_age(self, ages: NDArray[np.int64]) -> NDArray[np.uint8]:
        """The newest has age 0."""
        return self._rows[(self._added - 1 - ages) % len(self._rows)]

    def oldest_first(self) -> NDArray[np.uint8]:
        return self.by_age(np.arange(len(self))[::-1])
