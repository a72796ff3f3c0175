"""A running mean of the weights, which plays the games, as it is free of the last steps' noise."""

from limitx._training.optimiser import Floats
from limitx._training.starts import Start

_NEWEST_SHARE = 0.06
_YOUNG_ROUNDS = 10
# A trained network moves slowly, and a longer mean had smaller errors. So it reaches back over
# about one part in this many of the run so far.
_REFINING_PARTS = 5


def move_mean(mean: Floats, weights: Floats, rounds: float, start: Start) -> None:
    """Takes in the weights after that many rounds of play: more while they still move fast."""
    if start is Start.REFINING:
        share = _REFINING_PARTS / (_REFINING_PARTS + rounds)
    else:
        share = max(_YOUNG_ROUNDS / (_YOUNG_ROUNDS + rounds), _NEWEST_SHARE)
    mean += share * (weights - mean)
