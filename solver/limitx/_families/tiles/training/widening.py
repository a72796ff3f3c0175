"""Gives a tile network's nodes more numbers, without changing its values."""

import numpy as np

from limitx._families.tiles._core import WIDTH_STEP, WeightBlocks
from limitx._training.optimiser import Floats


def widen(weights: Floats, narrow: WeightBlocks, wide: WeightBlocks, seed: int) -> Floats:
    """At first the new numbers change no old one. All but one block of them start at random."""
    random = np.random.default_rng(seed)
    old, new = narrow.width, wide.width
    widened = np.zeros(wide.total, np.float32)

    embeddings = widened[: wide.matrices].reshape(-1, new)
    embeddings[:] = random.normal(0, 0.05, embeddings.shape)
    embeddings[:, :old] = weights[: narrow.matrices].reshape(-1, old)

    matrices = widened[wide.matrices : wide.biases].reshape(wide.phases, -1, new, new)
    matrices[..., old:] = random.normal(0, 0.5 / new**0.5, (matrices.shape[1], new, new - old))
    matrices[..., :old, :old] = weights[narrow.matrices : narrow.biases].reshape(
        narrow.phases, -1, old, old
    )

    # The biases and the value head are both rows of one number for each in a state.
    rows = weights[narrow.biases : narrow.move_head].reshape(-1, old)
    widened[wide.biases : wide.move_head].reshape(-1, new)[:, :old] = rows

    # With gates, a row's first block was the gate of its last, so a copy of it comes next.
    if new > old:
        sums = widened[: wide.value_head].reshape(-1, new)
        sums[:, old : old + WIDTH_STEP] = sums[:, :WIDTH_STEP]

    # Each phase has a move head and a bag head, for cells and for lines.
    heads = weights[narrow.move_head :].reshape(4 * narrow.phases, old, -1)
    widened[wide.move_head :].reshape(len(heads), new, -1)[:, :old] = heads
    return widened
