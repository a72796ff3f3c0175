"""The errors and the one warning that the library raises."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

_LONGEST_QUOTE = 60


class LimitxError(Exception):
    """Base of every error that bad input causes. Its message is written for the user."""

    def _at(self, place: object) -> Self:
        return type(self)(f"{place}: {self}")


class NotationError(LimitxError, ValueError):
    """Something is not the name of a game, a draw, a move or a cell."""


class RuleError(LimitxError, ValueError):
    """A move or a position is well written, but the rules do not allow it."""


class FileError(LimitxError):
    """A file cannot be read or written, or its contents have the wrong structure."""


class OptionError(LimitxError, ValueError):
    """An option is out of range, or does not go with another."""


class OutOfReachError(OptionError):
    """An exact answer was asked for too early in the game."""


class MissingExtraError(LimitxError, ImportError):
    """An optional dependency is not installed. The message gives the command that installs it."""


class WorkerError(LimitxError):
    """A worker process died, or a cluster cannot be reached or has another limitx."""


class PlayerError(LimitxError):
    """A player's function raised, or returned an illegal move, when given `game` and `draw`."""

    def __init__(self, message: str, game: Any = None, draw: str | None = None) -> None:
        super().__init__(message)
        self.game, self.draw = game, draw
        self.finished: Any = None  # the Simulation or Comparison of the earlier games, if any


class FileWarning(UserWarning):
    """A file is not quite what it should be, but the work goes on."""


# By default Python shows a message only once, and the second misspelt file would load quietly.
warnings.filterwarnings("always", category=FileWarning, append=True)


@contextmanager
def located(place: object) -> Iterator[None]:
    """Puts `place` in front of the message of any of our errors, and keeps its class."""
    try:
        yield
    except LimitxError as error:
        raise error._at(place) from None


def quoted(value: object) -> str:
    """A user's value, fit for a message: short, and with control characters escaped."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # a huge integer, or a deep nest of lists
        return f"an oversized {type(value).__name__}"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    """Checks an integer option. NumPy's integers pass; booleans and floats do not."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number: int = value.__index__()
        if lowest <= number <= highest:
            return number
    raise OptionError(
        f"{name} must be a whole number from {lowest:,} to {highest:,}, not {quoted(value)}"
    )
