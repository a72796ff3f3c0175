"""The figures of many reviews, which the terminal and the page both show."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from limitx._analysis.review_record import ReviewedMove
from limitx._model.aims import Aim
from limitx._model.rules import Rules


class Mistake(NamedTuple):
    place: str
    move: ReviewedMove


class Section(NamedTuple):
    """The games of one set of rules and one aim, as only their losses can be compared."""

    rules: Rules
    aim: Aim
    games: int
    players: dict[str, dict[str, Any]]  # by name, as `PlayerTally.to_dict` gives them
    costliest: list[Mistake]


@dataclass(frozen=True)
class SummaryRecord:
    games: int  # that were reviewed
    unfinished: int  # of those
    repeated: int  # copies of those, which count once
    skipped: int  # for want of the player asked about
    failed: int
    errors: list[str]  # of the first that failed
    seconds: float
    _sections: list[Section]

    @property
    def players(self) -> list[dict[str, Any]]:
        """For each name in each kind of game, its loss a game: whole, by stage, time and habit."""
        return [
            {
                "name": name,
                "game": section.rules.game,
                "rules": section.rules.changes(),
                "aim": section.aim,
                **figures,
            }
            for section in self._sections
            for name, figures in section.players.items()
        ]

    @property
    def costliest(self) -> list[dict[str, Any]]:
        """The worst moves of each kind of game, as rows of the CSV."""
        return [
            {"source": place, **move._row(), **({"why": move.why.summary} if move.why else {})}
            for section in self._sections
            for place, move in section.costliest
        ]

    def to_dict(self) -> dict[str, Any]:
        """What `limitx review --json` prints for many games."""
        keys = (
            "games",
            "unfinished",
            "repeated",
            "skipped",
            "failed",
            "errors",
            "players",
            "costliest",
            "seconds",
        )
        return {key: getattr(self, key) for key in keys}
