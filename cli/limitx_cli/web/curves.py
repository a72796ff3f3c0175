"""The points of a graph, for the page to draw at any size."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypedDict


class Curves(TypedDict):
    """Heights run from 0 to 1. Browsers store these."""

    moves: int  # the length of the horizontal axis
    levels: list[tuple[float, str]]
    lines: list[list[tuple[float, float]]]
    drops: list[tuple[int, float, float]]


def curves(
    length: int,
    lines: Sequence[Sequence[tuple[float, float]]],
    written: Callable[[float], str],
    span: tuple[float, float] | None = None,
    drops: Iterable[tuple[int, float, float]] = (),
) -> Curves:
    """With no `span`, the lines fill the height."""
    values = [value for line in lines for _, value in line]
    low, high = span or (min(values), max(*values, min(values) + 1))

    def height(value: float) -> float:
        return round((value - low) / (high - low), 4)

    return {
        "moves": length,
        "levels": [(height(level), written(level)) for level in (low, (low + high) / 2, high)],
        "lines": [[(number, height(value)) for number, value in line] for line in lines],
        "drops": [(number, height(top), height(bottom)) for number, top, bottom in drops],
    }
