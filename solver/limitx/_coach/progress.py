"""One player's games summed up from small digests, so that no game is reviewed twice."""

from collections.abc import Mapping
from typing import Any

from limitx._analysis.grades import Marks, Slip
from limitx._analysis.review import Review
from limitx._analysis.tally import PlayerTally, Sitting, When, sittings_of
from limitx._base.errors import OptionError
from limitx._model.game import Game


def digests_of(review: Review) -> dict[int, Any]:
    """By seat, plain JSON. Browsers store these, so their form must stay readable."""
    seats = sorted({move.seat for move in review.moves})
    return dict(zip(seats, sittings_of(review), strict=True))


def progress(game: Game, digests: Mapping[str, Any]) -> dict[str, Any]:
    """As an entry of `ReviewSummary.players`, from digests by their game's name, oldest first."""
    tally = PlayerTally(game._rules)
    try:
        for order, (source, (*figures, (moves, losses, slips))) in enumerate(digests.items()):
            marks = Marks(moves, losses, [Slip(*slip) for slip in slips])
            tally.add(Sitting._make([*figures, marks]), When(order, source, 0))
        return tally.to_dict()
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise OptionError("the results of these games cannot be read") from None
