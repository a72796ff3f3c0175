"""A player's own mistakes as puzzles, and when each is to come back."""

from datetime import UTC, datetime
from typing import Any, cast

from limitx._analysis.grades import marks_of
from limitx._analysis.review import Review
from limitx._analysis.review_record import ReviewedMove
from limitx._base.errors import OptionError
from limitx._coach.puzzles import Puzzle
from limitx._coach.verdicts import verdict
from limitx._model.options import SearchOptions
from limitx._search.hints import rank_moves


def drills(review: Review) -> list[Puzzle]:
    """The first choices of a review that were mistakes, the costliest first.

    A tile game's are for the score on that one board. The default search confirms each.
    """
    found = []
    for move, first in slips_in(review):
        hint = rank_moves(move.hint.game._own_board(), move.draw, SearchOptions())
        if not verdict(hint, first).is_right:
            found.append(Puzzle(hint, first))
    return found


def slips_in(review: Review) -> list[tuple[ReviewedMove, str]]:
    """Each move whose first choice was a mistake, with that choice; the costliest first."""
    moves = {(move.seat, move.number): move for move in review.moves}
    slips = [(slip, seat) for seat in review._seats for slip in marks_of(review, seat).slips]
    slips.sort(key=lambda pair: -pair[0].loss)
    return [(moves[seat, slip.number], slip.move) for slip, seat in slips]


def schedule(card: dict[str, Any] | None, right: bool, now: datetime) -> dict[str, Any]:
    """The card of a drill after an answer, by FSRS. A new drill has None.

    A card is plain JSON, and its "due" is when the drill is to come back, in ISO 8601.
    """
    from fsrs import Card, Rating, Scheduler

    # A drill is asked once a day at most, so there are no steps of minutes.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    try:
        before = Card.from_dict(cast(Any, card)) if card else Card(card_id=0)
        after, _ = scheduler.review_card(
            before, Rating.Good if right else Rating.Again, now.astimezone(UTC)
        )
    except (KeyError, TypeError, ValueError, AssertionError, ArithmeticError):
        raise OptionError("this is not the card of a drill") from None
    return dict(after.to_dict())
