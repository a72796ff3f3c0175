"""The page's requests, however they arrive: over HTTP, or from a worker in the browser.

No game is kept here: each request brings a game file as its body. A request chooses between a
quick and a deep search, and has no other say in the work done.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import limitx
from limitx_cli.families.page import Json
from limitx_cli.families.registry import family_of
from limitx_cli.playing import practice
from limitx_cli.playing.search import DEEP_ON_A_SERVER, QUICK, Search
from limitx_cli.web import answers, explanations, reviews, steps

MAX_BODY_BYTES = 64 << 10
MAX_REVIEW_MOVES = 500  # a long game of Level X has about 150

Progress = Callable[[int, int], None]
Query = Mapping[str, str]


class TooLargeError(limitx.LimitxError):
    """A request is past one of the limits above."""


@dataclass(frozen=True)
class Question:
    """One request. Nothing is read or checked until it is answered."""

    route: str  # one of ROUTES
    query: Query
    body: bytes

    @property
    def is_review(self) -> bool:
        return self.route == "review"

    @property
    def is_deep(self) -> bool:
        """Whether it searches at length, on all cores."""
        return "deep" in self.query and self.route in ("advice", "why", "review")

    def answer(self, progress: Progress | None = None, *, deep: Search = DEEP_ON_A_SERVER) -> Json:
        """Raises a LimitxError for a bad request. `deep` is the search that a deep one gets.

        A review calls `progress(done, total)` between moves, which may raise to stop it.
        """
        check_size(self.body)
        game = limitx.loads(self.body)
        game = family_of(game).page().opened_by(game, self.query.get("player"))
        search = deep if self.is_deep else QUICK
        return ROUTES[self.route](game, self.query, search, progress)


def check_size(body: bytes | bytearray) -> None:
    if len(body) > MAX_BODY_BYTES:
        raise TooLargeError(f"it is larger than the limit of {MAX_BODY_BYTES >> 10} KB")


def _position(game: limitx.Game, query: Query, _: Search, __: Progress | None) -> Json:
    seed = _seed(game)
    if "undo" in query:
        return steps.undo(game, query.get("player"), seed)
    return steps.play(game, _entry(query), seed)


def _mend(game: limitx.Game, query: Query, _: Search, __: Progress | None) -> Json:
    target, hand = query.get("target", ""), query.get("hand")
    return steps.mend(game, target, _entry(query), hand, _seed(game))


def _set_up(game: limitx.Game, query: Query, _: Search, __: Progress | None) -> Json:
    return steps.set_up(game, _entry(query), query.get("lift"))


def _advice(game: limitx.Game, query: Query, search: Search, _: Progress | None) -> Json:
    return answers.advice(game, query.get("draw", ""), search)


def _why(game: limitx.Game, query: Query, search: Search, _: Progress | None) -> Json:
    moves = [query[key] for key in ("move", "other") if key in query]
    return explanations.explanation(game, query.get("draw", ""), moves, search)


def _review(game: limitx.Game, _: Query, search: Search, progress: Progress | None) -> Json:
    if len(game.history) > MAX_REVIEW_MOVES:
        raise TooLargeError(f"a review here takes up to {MAX_REVIEW_MOVES} moves")
    return reviews.review(game, search, progress)


ROUTES: Mapping[str, Callable[[limitx.Game, Query, Search, Progress | None], Json]] = {
    "position": _position,
    "mend": _mend,
    "setup": _set_up,
    "advice": _advice,
    "why": _why,
    "review": _review,
}


def _entry(query: Query) -> steps.Entry:
    return steps.Entry(query.get("entry", ""), query.get("held"), query.get("move"))


def _seed(game: limitx.Game) -> int | None:
    if (seat := (game.practice or {}).get("player", 1)) not in (1, "1"):
        raise limitx.OptionError(f"this practice game is played from seat {seat}: use limitx play")
    return practice.seed_of(game)
