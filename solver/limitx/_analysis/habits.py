"""The kind of a mistake: the plainest way in which the move played differs from the best one."""

from collections.abc import Iterator
from math import prod
from typing import Any

from limitx._model.game import Game
from limitx._model.registry import family_of

_Facts = dict[str, list[dict[str, Any]]]  # of a move's effects, by kind


class Habits:
    """The effects of the move played beside those of the best. A family says what they show."""

    def __init__(self, played: _Facts, best: _Facts) -> None:
        self.played, self.best = played, best

    def signs(self) -> Iterator[tuple[str, bool]]:
        """Each habit, the plainest first, and whether it shows. The last always does."""
        yield "misjudges the position", True

    def more(self, kind: str, *factors: str) -> int:
        """How much more of an effect the move played has."""
        return amount(self.played, kind, *factors) - amount(self.best, kind, *factors)


def habit_of(game: Game, draw: str, played: str, best: str) -> str:
    kind = family_of(game._rules).habits() or Habits
    habits: Habits = kind(_facts(game, draw, played), _facts(game, draw, best))
    return next(habit for habit, shows in habits.signs() if shows)


def amount(facts: _Facts, kind: str, *factors: str) -> int:
    """A count of the effects of one kind, or a sum of products of their facts."""
    return sum(prod(each[name] or 0 for name in factors) for each in facts.get(kind, ()))


def _facts(game: Game, draw: str, move: str) -> _Facts:
    facts: _Facts = {}
    for effect in game.effects(draw, move):
        facts.setdefault(effect.kind, []).extend(effect.facts.get("lines", [dict(effect.facts)]))
    return facts
