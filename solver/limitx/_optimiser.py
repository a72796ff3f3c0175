"""Turns gradients into weight changes: Adam, taken in a better basis for square matrices.

For the matrices this is SOAP (Vyas and others, 2024): Adam runs along the eigenvectors of the
gradient's row and column covariances. On targets with little noise it learns from far fewer steps.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_MOMENTUM_DECAY = 0.9
_VARIANCE_DECAY = 0.995
_COVARIANCE_DECAY = 0.98
_STEPS_BETWEEN_BASES = 25
# Stops a weight that is hardly ever used from leaping when it is.
_VARIANCE_FLOOR = 1e-10


class Optimiser:
    """Works on one flat vector, whose slice `matrices` is a stack of square matrices."""

    def __init__(self, size: int, matrices: slice, width: int) -> None:
        self._matrices = matrices
        self._width = width
        self._momentum = np.zeros(size, np.float32)
        # For the matrices, in the rotated basis.
        self._variance = np.zeros(size, np.float32)
        identities = np.broadcast_to(
            np.eye(width, dtype=np.float32), (2, *self._stack(self._momentum).shape)
        )
        # Of the rows, then of the columns.
        self._covariances = np.zeros(identities.shape, np.float32)
        self._bases = identities.copy()
        self._steps = np.zeros((), np.int64)

    def arrays(self) -> dict[str, NDArray[np.generic]]:
        """The whole state, not copied: writing into these arrays restores a saved one."""
        return {
            "momentum": self._momentum,
            "variance": self._variance,
            "covariances": self._covariances,
            "bases": self._bases,
            "steps": self._steps,
        }

    def direction(self, gradient: Floats) -> Floats:
        """What to subtract from the weights at a learning rate of 1. Overwrites `gradient`."""
        self._follow_covariances(self._stack(gradient))
        self._steps += 1
        steps = int(self._steps)
        rows, columns = self._bases
        self._momentum *= _MOMENTUM_DECAY
        self._momentum += (1 - _MOMENTUM_DECAY) * gradient
        direction = self._momentum.copy()
        for stack in self._stack(gradient), self._stack(direction):
            stack[...] = _transposed(rows) @ stack @ columns

        gradient *= gradient
        gradient += _VARIANCE_FLOOR
        gradient *= 1 - _VARIANCE_DECAY
        self._variance *= _VARIANCE_DECAY
        self._variance += gradient
        direction /= np.sqrt(self._variance, out=gradient)
        direction *= (1 - _VARIANCE_DECAY**steps) ** 0.5 / (1 - _MOMENTUM_DECAY**steps)
        self._stack(direction)[...] = rows @ self._stack(direction) @ _transposed(columns)
        return direction

    def _stack(self, vector: Floats) -> Floats:
        return vector[self._matrices].reshape(-1, self._width, self._width)

    def _follow_covariances(self, gradients: Floats) -> None:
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


def _transposed(stack: Floats) -> Floats:
    return stack.swapaxes(-1, -2)
