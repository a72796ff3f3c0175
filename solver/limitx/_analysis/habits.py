"""The kind of a mistake: the plainest way in which the move played differs from the best one."""

from collections.abc import Iterator
from math import prod
from typing import Any, ClassVar, NamedTuple

from limitx._model.game import Game
from limitx._model.registry import family_of
from limitx._model.rules import Rules

_Facts = dict[str, list[dict[str, Any]]]  # of a move's effects, by kind


class Habit(NamedTuple):
    """A kind of mistake."""

    name: str  # such as "spoils empty lines"
    theme: str  # of a puzzle in which it tempts
    definition: str
    advice: str


class Habits:
    """The effects of the move played beside those of the best. A family says what they show."""

    # The plainest first.
    KINDS: ClassVar[tuple[Habit, ...]] = (
        Habit(
            "misjudges the position",
            "Judgement",
            "Another move was better.",
            "Compare two moves before you choose.",
        ),
    )

    def __init__(self, played: _Facts, best: _Facts) -> None:
        self.played, self.best = played, best

    def signs(self) -> Iterator[bool]:
        """Whether each of KINDS shows. The last always does."""
        yield True

    def more(self, kind: str, *factors: str) -> int:
        """How much more of an effect the move played has."""
        return amount(self.played, kind, *factors) - amount(self.best, kind, *factors)


def habit_of(game: Game, draw: str, played: str, best: str) -> Habit:
    kind = family_of(game._rules).habits() or Habits
    habits: Habits = kind(_facts(game, draw, played), _facts(game, draw, best))
    return next(habit for habit, shows in zip(habits.KINDS, habits.signs(), strict=True) if shows)


def habits_of(rules: Rules) -> dict[str, Habit]:
    return {habit.name: habit for habit in (family_of(rules).habits() or Habits).KINDS}


def amount(facts: _Facts, kind: str, *factors: str) -> int:
    """A count of the effects of one kind, or a sum of products of their facts."""
    return sum(prod(each[name] or 0 for name in factors) for each in facts.get(kind, ()))


def _facts(game: Game, draw: str, move: str) -> _Facts:
    facts: _Facts = {}
    for effect in game.effects(draw, move):
        facts.setdefault(effect.kind, []).extend(effect.facts.get("lines", [dict(effect.facts)]))
    return facts
