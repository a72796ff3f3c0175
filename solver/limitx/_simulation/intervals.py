"""95% intervals of means. Games that all agree claim no certainty."""

from math import sqrt

Z_95 = 1.959964

Interval = tuple[float, float]


def share_interval(mean: float, games: int) -> Interval:
    """Wilson's, for results from 0 to 1."""
    weight = Z_95**2 / games
    centre = (mean + weight / 2) / (1 + weight)
    margin = sqrt(weight * mean * (1 - mean) + weight**2 / 4) / (1 + weight)
    return centre - margin if mean > 0 else 0.0, centre + margin if mean < 1 else 1.0


def normal_interval(mean: float, sd: float, games: int, *, in_shares: bool) -> Interval | None:
    """Without any spread, shares get the chance that a next game differs. Points have no bound."""
    if sd > 1e-9:
        margin = Z_95 * sd / sqrt(games)
    elif in_shares:
        margin = share_interval(0, games)[1]
    else:
        return None
    return mean - margin, mean + margin
