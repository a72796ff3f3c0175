"""Players that are Python functions: finding, naming and calling them."""

import hashlib
import inspect
import os
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import TypeAlias

from limitx._base.errors import LimitxError, OptionError, PlayerError, quoted
from limitx._model.game import Game, Move

PlayerFunction: TypeAlias = Callable[[Game, str], Move]

_ADDRESS = re.compile(r"([^\W\d][\w.]*?)(?:\.py)?:([^\W\d][\w.]*)")
_LONGEST_LABEL = 90  # leaves room, within a player's name, to tell equal ones apart
_LONGEST_MESSAGE = 300


def imported(address: str) -> PlayerFunction | None:
    """The function at "package.module:function"; None if `address` has another form."""
    if not (found := _ADDRESS.fullmatch(address)) or found[1].lower() == "engine":
        return None
    try:
        function = reduce(getattr, found[2].split("."), import_module(found[1]))
    except (Exception, SystemExit) as error:
        raise OptionError(f"cannot load the player {quoted(address)}: {_told(error)}") from error
    if not callable(function):
        raise OptionError(f"the player {quoted(address)} is not a function")
    return function


def label_of(function: PlayerFunction) -> str:
    named = getattr(function, "func", function)  # of a functools.partial
    return str(getattr(named, "__name__", type(named).__name__))[:_LONGEST_LABEL]


def file_of(function: PlayerFunction) -> str | None:
    module = inspect.getmodule(getattr(function, "func", function))
    return getattr(module, "__file__", None)


def version_of(function: PlayerFunction) -> str:
    """The same in two runs only for a plain function of a module whose file has not changed."""
    if inspect.isfunction(function):
        with suppress(KeyError, AttributeError, OSError):
            if getattr(sys.modules[function.__module__], function.__name__) is function:
                return hashlib.sha256(Path(inspect.getfile(function)).read_bytes()).hexdigest()
    return os.urandom(16).hex()


def ask(function: PlayerFunction, game: Game, draw: str, place: str) -> str:
    """The function's move in the standard spelling. `place` names the player, game and turn."""
    try:
        move = function(game, draw)
    except (Exception, SystemExit) as error:
        raise PlayerError(f"{place}: for {draw} it raised {_told(error)}", game, draw) from error
    board = game._own_board()
    try:
        return board._step(board._position, draw, move)[1].move
    except LimitxError as error:
        message = f"{place}: for {draw} it returned {quoted(move)}: {error}"
        raise PlayerError(message, game, draw) from None


def _told(error: BaseException) -> str:
    """With the innermost line that is not ours, as no traceback is shown on the command line."""
    text = f"{type(error).__name__}: {str(error)[:_LONGEST_MESSAGE]}".removesuffix(": ")
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__", "").split(".")[0] not in ("limitx", "importlib"):
            return f"{text} ({Path(frame.f_code.co_filename).name}, line {line})"
    return text
