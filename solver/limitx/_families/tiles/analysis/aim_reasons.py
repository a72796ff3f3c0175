"""The gap in chance between two placements: what points explain, and what the standings do."""

from operator import add
from statistics import NormalDist

from limitx._analysis.why.reasons import (
    Contrast,
    Reason,
    about_equal,
    arranged,
    is_noise,
    points_text,
    sentence,
    settled,
    verdict,
)
from limitx._model.options import SearchOptions
from limitx._render.markup import shown_name
from limitx._search.hints import DECIDED, Hint, RankedMove, rank_moves, value_position

_LONGEST_NAME = 24
_STANDING_DEPTH = 2
_LEVEL = 1.0  # points; a smaller gap between two means is not worth telling
_MOST_STRETCH = 2.5  # a point may be worth so many times its usual chance, and still be the cause


def aimed_contrast(
    hint: Hint,
    better: RankedMove,
    worse: RankedMove,
    in_points: list[Reason],
    spread: float,
    options: SearchOptions,
) -> Contrast:
    """`spread` is the standard deviation of the final score."""
    gap, points = better.value - worse.value, (better.expected or 0) - (worse.expected or 0)
    middle = min(max((better.value + worse.value) / 2, DECIDED), 1 - DECIDED)
    per_point = NormalDist().pdf(NormalDist().inv_cdf(middle)) / max(spread, 1)
    by_points = points > 0 and gap <= _MOST_STRETCH * per_point * points
    if by_points:
        per_point = gap / points
    found = [reason._replace(worth=reason.worth * per_point) for reason in in_points]
    if not by_points and gap > 0:
        standing = Reason(_standing(hint, better, worse, options), gap - points * per_point)
        mean = (
            f"{(better if points > 0 else worse).move} makes {points_text(points)} more on average"
        )
        found = [standing, *[Reason(mean, points * per_point)] * (abs(points) >= _LEVEL / 2)]
    reasons = arranged(found, gap, better.move)

    if is_noise(hint, better, worse):
        if points < _LEVEL:
            return Contrast(reasons, about_equal(hint, better, worse, reasons * by_points))
        claim = f"is {points_text(points)} better"
        told = sentence(better.move, worse.move, claim, arranged(in_points, points, better.move))
        either_way = settled(hint, better, worse) or "their chances are about equal"
        return Contrast(reasons, f"{either_way.capitalize()}, but {told}")
    claim = verdict(hint, better, worse)
    if by_points:
        return Contrast(reasons, sentence(better.move, worse.move, claim, reasons))
    price = f", at a cost of {points_text(points)} on average" * (points <= -_LEVEL / 2)
    return Contrast(reasons, f"{better.move} {claim} than {worse.move}{price}: {found[0].text}.")


def _standing(hint: Hint, better: RankedMove, worse: RankedMove, options: SearchOptions) -> str:
    hopeless = worse.exact and not worse.value
    if isinstance(hint.aim, int):
        own = max(entry.expected or 0 for entry in hint.moves)
        if own >= hint.aim:
            spare = points_text(own - hint.aim)
            return f"you are on course for it with {spare} to spare, and {better.move} risks less"
        way = f"{worse.move} cannot get there" if hopeless else f"{better.move} has more ways there"
        return f"you are on course to fall {points_text(hint.aim - own)} short, and {way}"
    game = hint.game.play(hint.draw, better.move)
    quick, mover = options.with_effort(_STANDING_DEPTH), hint.game.mover
    means = tuple(map(add, value_position(game, quick, "score").values, game.carried))
    rival = max(set(range(game.seats)) - {mover}, key=lambda seat: (means[seat], -seat))
    # Valued as the rival is, since another depth would show as a lead between equal boards.
    alike = rank_moves(hint.game._own_board(), hint.draw, quick, "score")
    if rival in game.waiting:
        own = alike.value
    else:
        own = value_position(alike.game.play(hint.draw, alike.best), quick, "score").value
    name = shown_name(game.names[rival], _LONGEST_NAME)
    lead = own + game.carried[mover] - means[rival]
    if abs(lead) < _LEVEL:
        return f"you are level with {name}, and {better.move} ends ahead on more of the draws"
    if lead > 0:
        return (
            f"you are on course to lead {name} by {points_text(lead)}, and {better.move} risks less"
        )
    way = (
        f"{worse.move} cannot catch up" if hopeless else f"{better.move} has more ways to catch up"
    )
    return f"you are on course to trail {name} by {points_text(lead)}, and {way}"
