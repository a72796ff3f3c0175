"""What may differ from one box of Limit to another, as a game file states it."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from limitx._base.errors import FileError, RuleError, located, quoted
from limitx._model.keys import labels_in, standard_keys
from limitx._model.spelling import folded

Stripes: TypeAlias = tuple[int, int, int]  # vertical, rising, falling

CHOICES = ("gold", "silver", "suns", "rays", "scrapyard")
MOST_BONUS_TILES = 8
WAYS = {"rays": ("longest", "sun-and-moon"), "scrapyard": ("best", "sum")}

_MOST_LISTED = 64
_REMARKS = {
    "suns": "other suns and moons",
    "rays": "a sun ray and a moon ray score",
    "scrapyard": "the ScrapYard adds up",
}


def read_choices(
    given: Mapping[Any, Any], usual: dict[str, Any], tile: Callable[[object], Stripes]
) -> dict[str, Any]:
    """Each of CHOICES, as `given` or else as `usual` has it."""
    given = standard_keys(given, CHOICES)
    labels_in(given, CHOICES)
    stated = {key: value for key, value in given.items() if value is not None}
    chosen = dict(usual)
    for key, value in stated.items():
        with located(key):
            chosen[key] = _way(value, WAYS[key]) if key in WAYS else _tiles(value, tile)
    gold, silver, suns = chosen["gold"], chosen["silver"], chosen["suns"]
    kept = "".join(
        f'; "{metal}" is left out, so it keeps its usual {len(usual[metal])} tiles'
        for metal in ("gold", "silver")
        if metal not in stated
    )
    for both in sorted(set(gold) & set(silver)):
        raise RuleError(f"tile {_name(both)} is both gold and silver{kept}")
    if len(gold + silver) > MOST_BONUS_TILES:
        raise RuleError(
            f"there are {MOST_BONUS_TILES} bonus tiles at most, not {len(gold + silver)}{kept}"
        )
    if len(suns) != len(usual["suns"]):
        raise RuleError(f"{len(usual['suns'])} tiles show a sun, not {len(suns)}")
    return chosen


def remark(key: str, value: Any) -> str:
    """A choice that is not the usual one, in a few words."""
    return _REMARKS.get(key) or (f"{key} {' '.join(value)}" if value else f"no {key} tiles")


def _way(written: object, ways: tuple[str, ...]) -> str:
    for way in ways:
        if isinstance(written, str) and folded(written) == folded(way):
            return way
    raise RuleError(f"it is {' or '.join(map(repr, ways))}, not {quoted(written)}")


def _tiles(written: object, tile: Callable[[object], Stripes]) -> tuple[Stripes, ...]:
    if isinstance(written, str):  # one tile, or several with spaces or commas between them
        written = re.split(r"[\s,;]+", written.strip(" ,;")) if "-" in written else [written]
    if not isinstance(written, (list, tuple, set, frozenset)) or len(written) > _MOST_LISTED:
        raise FileError(f'expected a list of tiles such as ["1-2-3"], not {quoted(written)}')
    tiles = sorted(map(tile, written))
    for twice in (each for each in tiles if tiles.count(each) > 1):
        raise RuleError(f"tile {_name(twice)} is listed twice")
    return tuple(tiles)


def _name(tile: Stripes) -> str:
    return "-".join(map(str, tile))
