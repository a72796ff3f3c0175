"""The binding of many boards in step. Tiles and cells are as in the tile games' core."""

import numpy as np
from numpy.typing import NDArray

class Boards:
    def __init__(self, book: bytes, deals: bytes) -> None:
        """An empty board for each deal; the deals lie end to end."""

    def stripes(self) -> bytearray:
        """A copy of [board][cell, then the tile in hand][direction]: a number, or 0 for none."""

    def empty(self) -> bytearray:
        """A copy of [board][cell]."""

    def step(self, wanted: NDArray[np.int64]) -> tuple[bytearray, bytearray]:
        """Places each tile in hand. Returns the cells used, and the rewards as doubles."""
