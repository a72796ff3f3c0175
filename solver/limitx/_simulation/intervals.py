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


def student_95(freedom: int) -> float:
    """What stands for Z_95 when the spread is itself measured; within 2%, by Fisher's series."""
    if freedom < 3:
        return (12.71, 4.30)[freedom - 1]
    z = Z_95
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
