"""Network files of format 1, whose layout also stood for an activation and for constants."""

from itertools import pairwise

from limitx._families.tiles import _core
from limitx._families.tiles.rules import TileRules
from limitx._families.tiles.search.tuning import Tuning
from limitx._search.networks import Network

_FLOAT_BYTES = 4
_GATED_LAYOUT = 3
_WIDE_MARGIN = 1.600000023841858  # 1.6 in single precision

# By game and layout. Stored networks keep their values only while these stay as they are.
_TUNINGS = {
    ("limit", 1): Tuning(9, 2.5, 4, _WIDE_MARGIN, 0, 6e6, 1.5, 1.5, 0.8, 1.5),
    ("limit", 2): Tuning(4, 1.4, 3, 1, 0, 3e6, 1.5, 1.5, 0.8, 1.5),
    ("limit", 3): Tuning(4, 1, 3, 1, 1, 3.5e6, 2.5, 1.2, 0.8, 1.5),
    ("easy", 1): Tuning(3, 1, 4, _WIDE_MARGIN, 0, 6e6, 1.5, 1.5, 0.5, 0.5),
    ("easy", 2): Tuning(3, 0.6, 3, 0.8, 0, 6e6, 1.5, 1.5, 0.5, 0.5),
    ("easy", 3): Tuning(3, 0.8, 3, 0.8, 0.4, 6e6, 1.5, 0.6, 0.5, 0.5),
}


def upgraded(rules: TileRules, network: Network) -> Network:
    tuning = _TUNINGS.get((network.game, network.layout))
    if tuning is None:
        return network
    return network._replace(
        layout=_core.LAYOUT,
        activation="gate" if network.layout == _GATED_LAYOUT else "rectifier",
        search=tuning._asdict(),
        weights=_in_present_layout(network),
    )


def _in_present_layout(network: Network) -> bytes:
    """What came later gets no weight, and each phase gets a copy of layout 1's steps and heads."""
    blocks = _core.weight_blocks(network.shape["width"], network.shape["rounds"])
    features = _core.FACT_COUNT + _core.ODDS_COUNT * (network.layout > 1)
    copies = blocks.phases if network.layout == 1 else 1
    first = _FLOAT_BYTES * features * blocks.width
    parts = [network.weights[:first].ljust(_FLOAT_BYTES * blocks.matrices, b"\0")]
    starts = blocks.matrices, blocks.biases, blocks.value_head, blocks.move_head, blocks.bag_head
    for start, end in pairwise(starts):
        size = _FLOAT_BYTES * (end - start) // copies
        parts.append(network.weights[first : first + size] * copies)
        first += size
    if first != len(network.weights):
        raise ValueError(f"its shape has {first} bytes of weights, not {len(network.weights)}")
    return b"".join(parts).ljust(_FLOAT_BYTES * blocks.total, b"\0")
