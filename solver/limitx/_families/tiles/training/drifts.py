"""What the network misjudges on average at each turn, for each kind of box.

Half a point a turn is too little for short traces to teach, but adds up to 20 at a game's start.
Long traces would teach it, and drown all else in their noise. A running mean has little of that.
"""

from collections.abc import Sequence

import numpy as np

from limitx._families.tiles.rules import TileRules

_TRAITS = (("rays",), ("scrapyard",), ("gold", "silver"))  # each doubles the kinds of box
_NEWEST_GAME_WEIGHT = 0.01


class Drifts:
    def __init__(self, usual: TileRules, turns: int) -> None:
        self._usual = usual
        self.means = np.zeros((2 ** len(_TRAITS), turns))

    def expected(self, boxes: Sequence[TileRules]) -> bytes:
        return self.means[[self._kind(box) for box in boxes]].tobytes()

    def follow(self, boxes: Sequence[TileRules], surprises: Sequence[Sequence[float]]) -> None:
        for box, found in zip(boxes, surprises, strict=True):
            mean = self.means[self._kind(box)]
            mean += _NEWEST_GAME_WEIGHT * (np.array(found) - mean)

    def _kind(self, box: TileRules) -> int:
        return sum(
            any(getattr(box, key) != getattr(self._usual, key) for key in keys) << place
            for place, keys in enumerate(_TRAITS)
        )
