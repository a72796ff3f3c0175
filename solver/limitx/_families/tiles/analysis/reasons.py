"""Where the points between two placements go.

Lines count by their number, as one line's loss is often only the gain of another with the same.
The numbers are then grouped by what the two cells do to them.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from limitx._analysis.why.reasons import Reason, listing
from limitx._analysis.why.tally import Measure
from limitx._families.tiles.game import TileGame
from limitx._families.tiles.score import Line, TileScore

_LEAST_PART = 0.15  # of a group's largest number, for another to be named in it


class Ending(NamedTuple):
    """A move, the board after it, and the points that the games played on from there earned."""

    move: str
    score: TileScore
    numbers: dict[int, Measure]  # from the lines of the main board
    parts: dict[str, float]
    bonus_tiles: dict[str, float]


def point_reasons(before: TileGame, draw: str, ours: Ending, theirs: Ending) -> Iterator[Reason]:
    """No points are in two of them."""
    old = before.score()
    yield from _line_reasons(old, ours, theirs)
    if old.scrapyard_standing is None:
        return
    for part, words in ("scrapyard", _scrapyard_text), ("ray", _ray_text):
        worth = ours.parts[part] - theirs.parts[part]
        yield Reason(words(before, draw, *_favoured_first(worth, ours, theirs)), worth)
    placed = {tile.tile: tile.cell for tile in old.bonus_tiles}
    sources: dict[str, float] = defaultdict(float)
    for tile, points in ours.bonus_tiles.items():
        if tile == draw:
            text = "makes more of this bonus tile"
        elif tile in placed:
            text = f"does more for the bonus tile on {placed[tile]}"
        else:
            text = "leaves better cells for the bonus tiles to come"
        sources[text] += points - theirs.bonus_tiles[tile]
    for text, worth in sources.items():
        yield Reason(f"{_favoured_first(worth, ours, theirs)[0].move} {text}", worth)


def _favoured_first(worth: float, ours: Ending, theirs: Ending) -> tuple[Ending, Ending]:
    return (ours, theirs) if worth > 0 else (theirs, ours)


def _line_reasons(old: TileScore, ours: Ending, theirs: Ending) -> Iterator[Reason]:
    groups: dict[str, dict[int, float]] = defaultdict(dict)
    unnamed = 0.0
    for number, mine in ours.numbers.items():
        others = theirs.numbers[number]
        if not (worth := mine.mean - others.mean):
            continue
        good, bad = _favoured_first(worth, ours, theirs)
        if wording := _deed(old, number, good, bad):
            groups[wording][number] = worth
        elif mine.real_gap(others):
            groups[f"{good.move} leaves better chances for {{}}"][number] = worth
        else:
            unnamed += worth
    for wording, worths in groups.items():
        least = _LEAST_PART * max(map(abs, worths.values()))
        named = [f"{number}s" for number, worth in sorted(worths.items()) if abs(worth) >= least]
        numbers = "your " + (" and your ".join(named) if len(named) == 2 else listing(named))
        yield Reason(wording.format(numbers), fsum(worths.values()))
    favoured, _ = _favoured_first(unnamed, ours, theirs)
    yield Reason(f"{favoured.move} leaves the rest of the board easier to fill", unnamed)


def _deed(old: TileScore, number: int, good: Ending, bad: Ending) -> str | None:
    """What a move does to a number at once, if that shows why it fares better after `good`."""
    lines = list(zip(old.all_lines, good.score.all_lines, bad.score.all_lines, strict=True))
    lines = [each for each in lines if not each[0].scrapyard]
    if any(
        kept.number == number == was.number and lost.state == "dead" for was, kept, lost in lines
    ):
        return f"{bad.move} gives up {{}}"
    helped = _grown(number, [(was, kept) for was, kept, other in lines if kept != other])
    rival = _grown(number, [(was, other) for was, kept, other in lines if kept != other])
    if helped and helped.points:
        return f"{good.move} completes {{}}"
    if helped:
        is_begun = helped.needed < len(helped.cells) - 1
        if not rival:
            return f"{good.move} {'extends' if is_begun else 'starts a line for'} {{}}"
        is_longer = len(helped.cells) > len(rival.cells)
        return f"{good.move} puts {{}} on a {'longer' if is_longer else 'likelier'} line"
    return None


def _grown(number: int, changes: list[tuple[Line, Line]]) -> Line | None:
    """The line of that number which the tile has gone on."""
    return next(
        (new for was, new in changes if new.number == number and new.needed < was.needed), None
    )


def _kinds(before: TileGame, draw: str, ending: Ending) -> dict[str, str]:
    """Of the move's effects, each with the symbol of its ray."""
    effects = before.effects(draw, ending.move)
    return {effect.kind: effect.facts.get("symbol", "") for effect in effects}


def _scrapyard_text(before: TileGame, draw: str, good: Ending, bad: Ending) -> str:
    helping, harming = _kinds(before, draw, good), _kinds(before, draw, bad)
    if "scrapyard_lost" in harming:
        return f"{bad.move} loses the ScrapYard"
    if "scrapyard_safe" in helping:
        return f"{good.move} makes the ScrapYard safe"
    if "scrapyard_open" in harming and "scrapyard_open" not in helping:
        return f"{bad.move} puts the ScrapYard at more risk"
    if "scrapyard_open" in helping:
        return f"{good.move} does more to save the ScrapYard"
    return f"{good.move} leaves the ScrapYard easier to save"


def _ray_text(before: TileGame, draw: str, good: Ending, bad: Ending) -> str:
    helping, harming = _kinds(before, draw, good), _kinds(before, draw, bad)
    for kind, verb in ("completes_ray", "completes"), ("extends_ray", "extends"):
        if kind in helping and kind not in harming:
            return f"{good.move} {verb} a {helping[kind]} ray"
    if "breaks_ray" in harming:
        return f"{bad.move} breaks a {harming['breaks_ray']} ray"
    return f"{good.move} leaves better chances of a long ray"
