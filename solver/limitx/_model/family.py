"""The one way from the rest of the library to the code of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from limitx._model.game import Game
from limitx._model.rules import Rules


class Family(ABC):
    """Games that share their code.

    Every family is registered at start-up, so each method imports what it returns: a hint pays for
    no other game and no other job. The bases of those classes lie in the folders that use them.
    """

    games: tuple[Rules, ...]

    @abstractmethod
    def game_class(self, data: Mapping[str, Any]) -> type[Game]:
        """The class that reads a game file with these contents."""

    @abstractmethod
    def engine(self) -> type[Any]:
        """An `Engine`, of `_search`."""

    def referee(self) -> type[Any] | None:
        """A `Referee`, of `_simulation`; None for that class itself."""
        return None

    def forecast(self) -> type[Any] | None:
        """A `Forecast`, of `_analysis`; None if moves cannot be explained."""
        return None

    def habits(self) -> type[Any] | None:
        """A `Habits`, of `_analysis`; None for that class itself."""
        return None

    def mentor(self) -> type[Any] | None:
        """A `Mentor`, of `_search`; None if there are no levels, grades or puzzles."""
        return None

    def trainer(self) -> type[Any] | None:
        """A `Trainer`, of `_training`; None if there is nothing to learn."""
        return None
