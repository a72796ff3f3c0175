"""A review for the page: the accounts, the points of the graph, and the costliest moves."""

from typing import NotRequired, TypedDict

import limitx
from limitx._analysis.review_table import account_notes, account_rows, account_seats
from limitx._render.values import unit_of_aim
from limitx_cli.families.registry import family_of
from limitx_cli.playing.search import Search
from limitx_cli.web.curves import Curves, curves
from limitx_cli.web.findings import hints_for
from limitx_cli.web.questions import Question, TooLargeError

MAX_REVIEW_MOVES = 500  # a long game of Level X has about 150

_LISTED_MISTAKES = 5
_LISTED_FOR_EACH_OF_SEVERAL = 3


class Spot(TypedDict):
    """A decision, as the route "look" takes it."""

    file: str
    draw: str
    mover: int


class Mistake(TypedDict):
    played: str
    better: str
    loss: str
    summary: str
    effects: list[str]  # of the better move
    position: Spot
    steps: list[list[tuple[int, int]]]  # of both moves


class Report(TypedDict):
    """Browsers store these, so a new key is not required."""

    page: NotRequired[str]  # all of it in HTML, which a backup leaves out
    accounts: list[dict[str, str]]
    notes: list[str]
    grades: NotRequired[list[str]]
    curves: Curves
    costliest: list[list[Mistake]]  # for each account


def review(question: Question) -> Report:
    return report(reviewed(question.game, question, question.search))


def reviewed(
    game: limitx.Game, question: Question, search: Search, player: int | None = None
) -> limitx.Review:
    if len(game.history) > MAX_REVIEW_MOVES:
        raise TooLargeError(f"a review here takes up to {MAX_REVIEW_MOVES} moves")
    hints = hints_for(game, question)
    return limitx.review(
        game, player=player, hints=hints, progress=question.progress, **search.keywords()
    )


def report(review: limitx.Review) -> Report:
    return {
        "page": review.to_html(),
        "accounts": account_rows(review),
        "notes": account_notes(review),
        "grades": review._grade_notes(),
        "curves": _curves(review),
        "costliest": [_costliest(review, seat) for seat in account_seats(review)],
    }


def _costliest(review: limitx.Review, seat: int) -> list[Mistake]:
    most = _LISTED_FOR_EACH_OF_SEVERAL if len(review.players) > 1 else _LISTED_MISTAKES
    page = family_of(review.game).page()
    return [
        Mistake(
            played=move.move,
            better=move.best,
            loss=move._loss_text,
            summary=f"Move {move.number}, {move.draw}: {move.best} was better than {move.move}",
            effects=move.hint.game.explain(move.draw, move.best),
            position=Spot(file=limitx.dumps(move.hint.game), draw=move.draw, mover=seat),
            steps=[page.steps(move.hint.game, move.draw, each) for each in (move.move, move.best)],
        )
        for move in [move for move in review.mistakes if move.seat == seat][:most]
    ]


def _curves(review: limitx.Review) -> Curves:
    lines = [
        [(0, player.expectation)]
        + [
            (move.number, values[seat])
            for move in review.moves
            for values in (move.after_best, move.after)
        ]
        for seat, player in zip(account_seats(review), review.players, strict=True)
    ]
    drops = [
        (move.number, move.after_best[move.seat], move.after[move.seat]) for move in review.mistakes
    ]
    unit = unit_of_aim(review.aim)
    span = (0.0, 1.0) if unit.suffix else None
    return curves(len(review.game.history), lines, unit.value, span, drops)
