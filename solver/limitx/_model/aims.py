"""What a player plays for: the highest mean score, the win, or at least so many points."""

from typing import Literal, TypeAlias

from limitx._base.errors import OptionError, quoted
from limitx._model.spelling import count_in, plain

Aim: TypeAlias = Literal["score", "win"] | int

MAX_TARGET = 10_000  # far above any score


def read_aim(written: object) -> Aim:
    """The standard form of an aim, whether or not a game allows it."""
    word = plain(written).strip() if isinstance(written, str) else None
    if word == "score":
        return "score"
    if word == "win":
        return "win"
    points = count_in(written)
    if points is None or not 1 <= points <= MAX_TARGET:
        raise OptionError(
            f"the aim is score, win or a number of points from 1 to {MAX_TARGET:,}, "
            f"not {quoted(written)}"
        )
    return points
