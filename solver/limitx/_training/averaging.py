"""A running mean of the weights, which plays the games, as it is free of the last steps' noise."""

from limitx._training.optimiser import Floats

_NEWEST_SHARE = 0.06
_YOUNG_ROUNDS = 10


def move_mean(mean: Floats, weights: Floats, rounds: float) -> None:
    """Takes in the weights after that many rounds of play: more while they still move fast."""
    mean += max(_YOUNG_ROUNDS / (_YOUNG_ROUNDS + rounds), _NEWEST_SHARE) * (weights - mean)
