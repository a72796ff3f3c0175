"""The weights of a tile network as the optimiser sees them.

Each phase of the game has its own steps and heads. They are learnt as a part that all phases share,
plus a difference for each that moves more slowly, so that a lesson in one phase serves the others.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from limitx._families.tiles._core import WeightBlocks
from limitx._training.optimiser import Floats

_DIFFERENCE_RATE = 0.5


class PhasedWeights:
    """`parameters` has the weights' blocks, each after the embeddings led by its shared part."""

    def __init__(self, blocks: WeightBlocks) -> None:
        self._blocks = blocks
        self._parts = blocks.phases + 1
        size = blocks.matrices + (blocks.total - blocks.matrices) // blocks.phases * self._parts
        self.parameters = np.zeros(size, np.float32)
        matrices = (blocks.biases - blocks.matrices) // blocks.phases * self._parts
        self.matrices = slice(blocks.matrices, blocks.matrices + matrices)

    def adopt(self, weights: Floats) -> None:
        blocks = self._blocks
        self.parameters[: blocks.matrices] = weights[: blocks.matrices]
        for ours, theirs in zip(self._rows(self.parameters), _phases(weights, blocks), strict=True):
            ours[0] = theirs.mean(axis=0)
            ours[1:] = (theirs - ours[0]) / _DIFFERENCE_RATE

    def weights(self) -> Floats:
        blocks = [self.parameters[: self._blocks.matrices]]
        for rows in self._rows(self.parameters):
            blocks.append(rows[0] + _DIFFERENCE_RATE * rows[1:])
        return np.concatenate(blocks, axis=None)

    def gradient(self, of_weights: Floats) -> Floats:
        """Of the parameters, but for a factor in each part, which Adam would take out anyway."""
        blocks = [of_weights[: self._blocks.matrices]]
        for phases in _phases(of_weights, self._blocks):
            blocks += [phases.sum(axis=0), phases]
        return np.concatenate(blocks, axis=None)

    def _rows(self, parameters: Floats) -> Iterator[Floats]:
        first = self._blocks.matrices
        for start, end in pairwise(_starts(self._blocks)):
            size = (end - start) // self._blocks.phases * self._parts
            yield parameters[first : first + size].reshape(self._parts, -1)
            first += size


def _starts(blocks: WeightBlocks) -> tuple[int, ...]:
    heads = blocks.value_head, blocks.move_head, blocks.bag_head
    return blocks.matrices, blocks.biases, *heads, blocks.total


def _phases(weights: Floats, blocks: WeightBlocks) -> Iterator[Floats]:
    """Each block after the embeddings, with a row for each phase."""
    for start, end in pairwise(_starts(blocks)):
        yield weights[start:end].reshape(blocks.phases, -1)
