"""The position that `reset(options={"game": ...})` asks for."""

import warnings
from collections.abc import Mapping
from typing import Any, TypeVar

from limitx._base.errors import OptionError, RuleError, quoted
from limitx._model.game import Game

_Game = TypeVar("_Game", bound=Game)


def start_in(options: Mapping[str, Any] | None, opening: _Game) -> _Game:
    """`opening` is the environment's game at its beginning."""
    for key in (options or {}).keys() - {"game"}:  # it may be meant for a wrapper
        warnings.warn(f"reset knows the option 'game', and not {quoted(key)}", stacklevel=4)
    start = (options or {}).get("game", opening)
    if not isinstance(start, type(opening)) or (start.name, start.seats) != (
        opening.name,
        opening.seats,
    ):
        raise OptionError(
            f"the option 'game' must be a limitx.{type(opening).__name__} of {opening.name} for "
            f"{opening.seats}, not {quoted(start)}"
        )
    if start.finished:
        raise RuleError("the game is over, so there is nothing left to play")
    return start
