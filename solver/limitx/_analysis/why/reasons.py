"""The parts of the gap between two moves, and the sentence that is written from them."""

import re
from collections.abc import Iterable, Sequence
from math import fsum
from typing import NamedTuple

from limitx._render.values import rough_points
from limitx._search.hints import DECIDED, Hint, RankedMove

REST = "everything else"

_LEADING = 3  # so many reasons together must favour the better move
_LEAST_PART = 0.04  # of the largest reason, for another to be listed
_PART_IN_SENTENCE = 0.5  # of the largest gain, for another reason to be said beside it
_LONGEST_CAUSE = 60  # characters; after a longer one, no "even though" follows
# A smaller gap between estimates is noise. For exact values it is a tenth of that.
_LEAST_POINTS, _LEAST_CHANCE = 0.5, 0.005


class Reason(NamedTuple):
    text: str  # a clause, such as "B2 gives up your 3s"
    worth: float  # positive where it favours the better move
    thing: str = ""  # the same as a noun, such as "a step in row 5", if it is a move's own gain


class Contrast(NamedTuple):
    """Two moves set against each other."""

    reasons: list[Reason]  # in the unit of the hint's values; they add up to the gap
    sentence: str


def listing(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def points_text(points: float) -> str:
    shown = rough_points(abs(points)).removesuffix(".0")
    return f"{shown} point{'s' * (shown != '1')}"


def is_noise(hint: Hint, better: RankedMove, worse: RankedMove) -> bool:
    least = _LEAST_POINTS if hint.aim == "score" else _LEAST_CHANCE
    if worse.exact and worse.value == 0 < better.value and hint.aim != "score":
        return False
    if better.exact and worse.exact:
        least /= 10
    return better.value - worse.value < (max(better.margin or 0, worse.margin or 0) or least)


def arranged(found: Iterable[Reason], gap: float, better: str) -> list[Reason]:
    """The largest gain, the others by size, and last what is left of the gap.

    Where the first few would argue for the worse move, gains are joined, and then costs.
    """
    named = sorted(found, key=lambda reason: -abs(reason.worth))
    least = _LEAST_PART * max([gap, *(abs(reason.worth) for reason in named)])
    gains = [reason for reason in named if reason.worth > least]
    costs = [reason for reason in named if reason.worth < -least]
    if not gains and gap > 0:
        unseen = gap - fsum(cost.worth for cost in costs)
        gains = [Reason(f"{better} does better further ahead", unseen)]
    while True:
        reasons = gains[:1] + sorted(gains[1:] + costs, key=lambda reason: -abs(reason.worth))
        rest = gap - fsum(reason.worth for reason in reasons)
        reasons += [Reason(REST, rest)] * (abs(rest) > 1e-10)
        joinable = gains if len(gains) > 1 else costs
        if fsum(reason.worth for reason in reasons[:_LEADING]) > 0 or len(joinable) < 2:
            return reasons
        joinable[:2] = [_joined(*joinable[:2])]


def _joined(first: Reason, second: Reason) -> Reason:
    subject, _, deed = second.text.partition(" ")
    subjects = re.findall(r"(?:^|, and )([^a-z ]\S*|pass) ", first.text)
    more = deed if subjects[-1:] == [subject] else second.text
    return Reason(f"{first.text}, and {more}", first.worth + second.worth)


def _spoken(text: str, most: int) -> str:
    """The first clauses of a joined reason, which are its largest, with one "and"."""
    *earlier, last = text.split(", and ")[:most]
    return f"{', '.join(earlier)}, and {last}" if earlier else last


def verdict(hint: Hint, better: RankedMove, worse: RankedMove) -> str:
    """Such as "wins 5% more often"."""
    gap = better.value - worse.value
    if hint.aim == "score":
        return f"is {points_text(gap)} better"
    unit = hint._unit(better, worse)
    shown = f"{gap:.0%}" if gap >= 0.02 else unit.value(gap)
    often = "slightly" if shown.startswith("<") else shown
    return f"{'wins' if hint.aim == 'win' else f'reaches {hint.aim}'} {often} more often"


def sentence(better: str, worse: str, claim: str, reasons: Sequence[Reason]) -> str:
    """`claim` is what the better move is or does; `reasons` are as `arranged` gives them."""
    gain, *others = (reason for reason in reasons if reason.text != REST)
    large = [each for each in others if abs(each.worth) >= _PART_IN_SENTENCE * gain.worth]
    cost = next((each for each in large if each.worth < 0), None)
    second = next((each for each in others if each.worth > 0), None)
    is_joined = ", and " in gain.text
    if second and not is_joined and (-cost.worth > gain.worth if cost else second in large):
        gain, is_joined = _joined(gain, second), True
    cause = _as_it(better, _spoken(gain.text, _LEADING))
    if cost and -cost.worth < gain.worth:
        subject = gain.text.partition(" ")[0]
        if cost.thing and subject == better:
            cause += f", which {'together are' if is_joined else 'is'} worth more than {cost.thing}"
        elif len(cause) <= _LONGEST_CAUSE and not is_joined:
            cause += f", even though {_as_it(subject, _spoken(cost.text, 1))}"
    against = "" if cause.startswith(f"{worse} ") else f" than {worse}"
    return f"{better} {claim}{against}: {cause}."


def settled(hint: Hint, better: RankedMove, worse: RankedMove) -> str:
    """Empty unless the aim is all but reached, or missed, after both moves."""
    if hint.aim == "score" or (better.value > DECIDED and worse.value < 1 - DECIDED):
        return ""
    goal = "the win" if hint.aim == "win" else f"the target of {hint.aim}"
    return f"{goal} is as good as {'safe' if better.value > DECIDED else 'gone'} either way"


def about_equal(
    hint: Hint, better: RankedMove, worse: RankedMove, reasons: Sequence[Reason]
) -> str:
    named = [reason for reason in reasons if reason.text != REST]
    cost = next((reason for reason in named if reason.worth < 0), None)
    told = settled(hint, better, worse)
    if not told and cost and named[0].worth > 0:
        gained, lost = _spoken(named[0].text, 1), _spoken(cost.text, 1)
        other = _as_it(gained.partition(" ")[0], lost)
        told = f"{gained}, {'while' if other == lost else 'but'} {other}"
    return f"{better.move} and {worse.move} are about equal{': ' * bool(told)}{told}."


def plain_contrast(
    hint: Hint, better: RankedMove, worse: RankedMove, found: Iterable[Reason]
) -> Contrast:
    reasons = arranged(found, better.value - worse.value, better.move)
    if is_noise(hint, better, worse):
        return Contrast(reasons, about_equal(hint, better, worse, reasons))
    claim = verdict(hint, better, worse)
    return Contrast(reasons, sentence(better.move, worse.move, claim, reasons))


def _as_it(subject: str, clause: str) -> str:
    return "it" + clause.removeprefix(subject) if clause.startswith(f"{subject} ") else clause
