"""The figures that explain a move, of which each family picks its own."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from limitx._render.values import POINTS

_PART_NAMES = {"scrapyard": "ScrapYard"}

Facts = dict[str, Any]  # one move's entry in `Why.moves`


class Figure(NamedTuple):
    """One move's cell in a table of several moves."""

    section: str
    place: float  # by which the section's rows are sorted
    label: str
    text: str


def score_figures(facts: Facts, parts: bool) -> Iterator[Figure]:
    for name, points in facts["parts"].items() if parts else ():
        yield Figure("points", 0, _PART_NAMES.get(name, name), POINTS.value(points))
    for percent, label in ("10", "1 in 10 under"), ("50", "median"), ("90", "1 in 10 over"):
        yield Figure("final score", 0, label, str(facts["scores"][percent]))
