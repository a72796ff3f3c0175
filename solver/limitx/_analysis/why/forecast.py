"""What each family tells of a move."""

from abc import ABC, abstractmethod
from typing import Any, Self

from limitx._analysis.why.reasons import Contrast
from limitx._model.options import SearchOptions
from limitx._search.hints import Hint, RankedMove


class Forecast(ABC):
    """The games played on after one move of a hint."""

    def __init__(self, hint: Hint, entry: RankedMove, options: SearchOptions) -> None:
        self.hint, self.entry, self.options = hint, entry, options

    @abstractmethod
    def facts(self) -> dict[str, Any]:
        """The family's keys of `why`."""

    @abstractmethod
    def contrast(self, worse: Self) -> Contrast:
        """With a move that ranks lower."""
