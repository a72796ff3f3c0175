"""Turns gradients into weight changes: Adam, taken in a better basis for square matrices.

For the matrices this is SOAP (Vyas and others, 2024): Adam runs along the eigenvectors of the
gradient's row and column covariances. On targets with little noise it learns from far fewer steps.
"""

from collections.abc import Mapping
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_MEAN_DECAY = 0.9
_WEIGHT_DECAY = 0.02
# Keeps the moments of a feature that never comes up from sinking into slow subnormal numbers.
_GRADIENT_FLOOR = 1e-12
_COVARIANCE_DECAY = 0.98
_STEPS_BETWEEN_BASES = 25


class Eigenbases:
    """For a slice of a flat vector that is a stack of square matrices."""

    def __init__(self, matrices: slice, width: int) -> None:
        self._matrices, self._width = matrices, width
        shape = (2, (matrices.stop - matrices.start) // width**2, width, width)
        # Of the rows, then of the columns.
        self._covariances = np.zeros(shape, np.float32)
        self._bases = np.broadcast_to(np.eye(width, dtype=np.float32), shape).copy()
        self._steps = np.zeros((), np.int64)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {"covariances": self._covariances, "bases": self._bases, "steps": self._steps}

    def follow(self, gradient: Floats) -> None:
        gradients = self._stack(gradient)
        self._covariances *= _COVARIANCE_DECAY
        transposed = np.ascontiguousarray(_transposed(gradients))
        self._covariances[0] += gradients @ transposed
        self._covariances[1] += transposed @ gradients
        if self._steps == 0:
            self._bases[...] = np.linalg.eigh(self._covariances)[1][..., ::-1]
        elif self._steps % _STEPS_BETWEEN_BASES == 0:
            # One step of power iteration moves each axis a little, so its variance stays valid.
            # The shift keeps the axes of unused units where they are.
            shift = 1e-6 * np.trace(self._covariances, axis1=-2, axis2=-1)[..., None, None] + 1e-20
            stretched = self._covariances @ self._bases + shift * self._bases
            self._bases[...] = np.linalg.qr(stretched)[0]
        self._steps += 1

    def rotate(self, vector: Floats) -> None:
        rows, columns = self._bases
        self._stack(vector)[...] = _transposed(rows) @ self._stack(vector) @ columns

    def rotate_back(self, vector: Floats) -> None:
        rows, columns = self._bases
        self._stack(vector)[...] = rows @ self._stack(vector) @ _transposed(columns)

    def _stack(self, vector: Floats) -> Floats:
        return vector[self._matrices].reshape(-1, self._width, self._width)


class Adam:
    """With weight decay, and without bias correction, for which the caller's warm-up stands in.

    Without `bases` it uses only arithmetic that IEEE 754 fixes. `epsilon` stops a weight that is
    hardly ever used from leaping when it is.
    """

    def __init__(
        self, size: int, square_decay: float, epsilon: float, bases: Eigenbases | None = None
    ) -> None:
        self._square_decay, self._epsilon, self._bases = square_decay, epsilon, bases
        # Decayed sums of the gradients and, in the rotated basis, of their squares.
        self._mean, self._square = np.zeros((2, size), np.float32)

    def arrays(self) -> dict[str, NDArray[Any]]:
        """The whole state, not copied."""
        bases = self._bases.arrays() if self._bases else {}
        return {"mean": self._mean, "square": self._square, **bases}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        for name, array in self.arrays().items():
            array[...] = state[name]

    def step(self, weights: Floats, gradient: Floats, rate: float | Floats) -> None:
        """Changes `weights` in place, and uses `gradient` as scratch. A matrix has one rate."""
        gradient += _GRADIENT_FLOOR
        self._mean *= _MEAN_DECAY
        self._mean += gradient
        mean = self._mean
        if self._bases:
            self._bases.follow(gradient)
            mean = mean.copy()
            self._bases.rotate(mean)
            self._bases.rotate(gradient)
        gradient *= gradient
        self._square *= self._square_decay
        self._square += gradient
        change = np.sqrt(self._square, out=gradient)
        change += self._epsilon
        np.divide(mean, change, out=change)
        # This factor turns the ratio of the sums into that of means.
        change *= rate * (1 - _MEAN_DECAY) / sqrt(1 - self._square_decay)
        if self._bases:
            self._bases.rotate_back(change)
        weights *= 1 - rate * _WEIGHT_DECAY
        weights -= change


def _transposed(stack: Floats) -> Floats:
    return stack.swapaxes(-1, -2)
