"""A hint engine for Take it to the Limit!, Take It Easy! and Level X.

>>> import limitx
>>> game = limitx.new("limit")
>>> hint = limitx.hint(game, "12-11-10", depth=1)
>>> game = game.play(hint.draw, hint.best)
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from limitx._errors import (
    FileError,
    FileWarning,
    LimitxError,
    NotationError,
    OptionError,
    OutOfReachError,
    RuleError,
)
from limitx._game import Game, Score, Turn
from limitx._gamefile import dumps, from_dict, load, loads, new, save
from limitx._hint import Evaluation, Hint, RankedMove, evaluate, hint
from limitx._registry import GAMES

__version__ = "0.1.0"

# These are imported on first use, so that a hint pays neither for NumPy nor for another game.
_LAZY = {
    "TrainingProgress": "_train",
    "train": "_train",
}

if _TYPE_CHECKING:
    from limitx._train import TrainingProgress, train
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'limitx' has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f"limitx.{_LAZY[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "GAMES",
    "Evaluation",
    "FileError",
    "FileWarning",
    "Game",
    "Hint",
    "LimitxError",
    "NotationError",
    "OptionError",
    "OutOfReachError",
    "RankedMove",
    "RuleError",
    "Score",
    "TrainingProgress",
    "Turn",
    "dumps",
    "evaluate",
    "from_dict",
    "hint",
    "load",
    "loads",
    "new",
    "save",
    "train",
]
