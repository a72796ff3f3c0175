"""The page's routes.

No game is kept here: each request brings a game file as its body. A request chooses between a
quick and a deep search, and has no other say in the work done.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from limitx_cli.playing.search import DEEP_ON_A_SERVER, QUICK, Search
from limitx_cli.web import answers, coaching, explanations, reviews, standing, steps
from limitx_cli.web.questions import Progress, Question, TooLargeError

MAX_BODY_BYTES = 64 << 10
_MAX_PROGRESS_BYTES = 4 << 20  # that body holds the results of a player's games

ROUTES: Mapping[str, Callable[[Question], object]] = {
    "read": steps.read,
    "position": steps.position,
    "undo": steps.undo,
    "mend": steps.mend,
    "rename": steps.rename,
    "setup": steps.set_up,
    "round": steps.next_round,
    "look": steps.look,
    "branch": steps.branch,
    "advice": answers.advice,
    "why": explanations.explanation,
    "review": reviews.review,
    "grade": coaching.grade,
    "best": coaching.best_board,
    "puzzle": coaching.puzzle,
    "rate": coaching.rate,
    "schedule": coaching.schedule,
    "lessons": coaching.lessons,
    "progress": standing.progress,
}


@dataclass(frozen=True)
class Request:
    route: str  # one of ROUTES
    query: Mapping[str, str]
    body: bytes

    @property
    def is_review(self) -> bool:
        return self.route in ("review", "grade")

    @property
    def is_deep(self) -> bool:
        """Whether it searches at length, on all cores."""
        if self.route in ("advice", "why", "review"):
            return "deep" in self.query
        return self.route in ("best", "puzzle")

    def answer(
        self, progress: Progress | None = None, *, deep: Search = DEEP_ON_A_SERVER
    ) -> object:
        """Raises a LimitxError for a bad request. `deep` is the search that a deep one gets."""
        check_size(self.route, self.body)
        search = deep if self.is_deep else QUICK
        return ROUTES[self.route](Question(self.query, self.body, search, progress))


def check_size(route: str, body: bytes | bytearray) -> None:
    limit = _MAX_PROGRESS_BYTES if route == "progress" else MAX_BODY_BYTES
    if len(body) > limit:
        raise TooLargeError(f"it is larger than the limit of {limit >> 10} KB")
