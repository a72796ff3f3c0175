"""Seeded deals. Each depends only on the seed and its number, on any machine and NumPy version."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def seeded_deals(bag: Sequence[int], length: int, seed: int, numbers: range) -> bytes:
    """For each game number, the first `length` tiles of the bag sorted by a hash of each tile."""
    tiles = np.array(bag, np.uint8)
    games = np.arange(numbers.start, numbers.stop, dtype=np.uint64)
    streams = _mix(_mix(np.array([seed], np.uint64)) ^ games)
    order = np.argsort(_mix(streams[:, None] ^ _mix(tiles.astype(np.uint64))), kind="stable")
    return tiles[order[:, :length]].tobytes()


def _mix(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """One step of the SplitMix64 generator."""
    bits = bits + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)
