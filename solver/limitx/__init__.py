"""A hint engine for Take it to the Limit!, Take It Easy! and Level X.

>>> import limitx
>>> game = limitx.new("limit")
>>> hint = limitx.hint(game, "12-11-10", depth=1)
>>> game = game.play(hint.draw, hint.best)
"""

import lazy_loader as _lazy_loader

from limitx._base import errors as _errors  # noqa: F401 - now, as it sets a warning filter
from limitx._base.version import VERSION
from limitx._families.levelx.family import LevelX as _LevelX
from limitx._families.tiles.family import Tiles as _Tiles
from limitx._model.registry import register as _register

_register(_Tiles(), _LevelX())

__version__ = VERSION
del VERSION

# The stub lists the public names. Each is imported on first use, so that a hint pays neither for
# NumPy nor for another game.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
