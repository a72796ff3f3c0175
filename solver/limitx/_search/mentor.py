"""What a family knows of how people play its games: what tempts them, and what they can learn."""

import json
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from limitx._base.errors import OptionError
from limitx._model.game import Game
from limitx._model.registry import family_of
from limitx._model.rules import Rules


class RuleOfThumb(NamedTuple):
    """A way to count a move. Whoever follows all of a game's takes the highest count."""

    name: str
    text: str


class Ladder(NamedTuple):
    """Each list has an entry for each level. benchmarks/ladder.py measures them."""

    carelessness: list[float]  # in the units of `Mentor.gap`
    losses: list[list[float]]  # of a move, in each stage of the game
    habits: list[dict[str, float]]  # the share of mistakes that each makes up by chance, at most


class Mentor(ABC):
    """A class of these has its ladders in a file ladders.json beside its module."""

    @abstractmethod
    def lures(self, game: Game, draw: str, moves: Sequence[str]) -> list[float]:
        """How good each move looks at first sight. A gap of 1 is plain to anyone."""

    @abstractmethod
    def rules_of_thumb(self, game: Game) -> tuple[RuleOfThumb, ...]: ...

    @abstractmethod
    def counts(self, game: Game, draw: str) -> dict[str, list[float]]:
        """For each move, what each of those rules counts."""

    def gap(self, better: float, worse: float) -> float:
        """Between two values, in a unit in which equal gaps are equally hard to see."""
        return better - worse

    def is_telling(self, value: float) -> bool:
        """Whether a move says anything of its player, in a position of this value."""
        return True


def ladder_of(rules: Rules, seats: int) -> Ladder:
    """A game has one for each number of seats only if that changes its play."""
    module = sys.modules[family_of(rules).mentor().__module__]
    ladders = _ladders(os.path.dirname(module.__file__ or ""))
    return ladders.get(f"{rules.game} for {seats}") or ladders[rules.game]


def mentor_of(game: Game) -> Mentor:
    mentor: type[Mentor] | None = family_of(game._rules).mentor()
    if mentor is None:
        raise OptionError(f"{game.name} has no coach")
    return mentor()


@cache
def _ladders(folder: str) -> dict[str, Ladder]:
    with open(os.path.join(folder, "ladders.json"), "rb") as file:
        return {name: Ladder(**ladder) for name, ladder in json.load(file).items()}
