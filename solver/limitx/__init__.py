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
    MissingExtraError,
    NotationError,
    OptionError,
    OutOfReachError,
    RuleError,
    WorkerError,
)
from limitx._game import Game, Score, Turn
from limitx._gamefile import dumps, from_dict, load, loads, new, save
from limitx._hint import Evaluation, Hint, RankedMove, evaluate, hint
from limitx._registry import GAMES

__version__ = "0.1.0"

# These are imported on first use, so that a hint pays neither for NumPy nor for another game.
_LAZY = {
    "Batch": "_batch",
    "BatchSummary": "_batch",
    "batch": "_batch",
    "stream_batch": "_batch",
    "Benchmark": "_bench",
    "bench": "_bench",
    "LevelXGame": "_levelx.game",
    "LevelXScore": "_levelx.game",
    "Player": "_levelx.game",
    "Row": "_levelx.game",
    "Grouping": "_levelx.notation",
    "Comparison": "_results",
    "PlayerResult": "_results",
    "Simulation": "_results",
    "compare": "_simulate",
    "simulate": "_simulate",
    "TileGame": "_tiles.game",
    "Cell": "_tiles.notation",
    "Tile": "_tiles.notation",
    "BonusTile": "_tiles.score",
    "Line": "_tiles.score",
    "Scrapyard": "_tiles.score",
    "TileScore": "_tiles.score",
    "Review": "_review",
    "ReviewedMove": "_review",
    "ReviewedPlayer": "_review",
    "review": "_review",
    "BestBoard": "_best.search",
    "best": "_best.search",
    "Measurement": "_rollouts",
    "RolledMove": "_rollouts",
    "Rollouts": "_rollouts",
    "rollouts": "_rollouts",
    "TrainingProgress": "_train",
    "train": "_train",
}

if _TYPE_CHECKING:
    from limitx._batch import Batch, BatchSummary, batch, stream_batch
    from limitx._bench import Benchmark, bench
    from limitx._best.search import BestBoard, best
    from limitx._levelx.game import LevelXGame, LevelXScore, Player, Row
    from limitx._levelx.notation import Grouping
    from limitx._results import Comparison, PlayerResult, Simulation
    from limitx._review import Review, ReviewedMove, ReviewedPlayer, review
    from limitx._rollouts import Measurement, RolledMove, Rollouts, rollouts
    from limitx._simulate import compare, simulate
    from limitx._tiles.game import TileGame
    from limitx._tiles.notation import Cell, Tile
    from limitx._tiles.score import BonusTile, Line, Scrapyard, TileScore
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
    "Batch",
    "BatchSummary",
    "Benchmark",
    "BestBoard",
    "BonusTile",
    "Cell",
    "Comparison",
    "Evaluation",
    "FileError",
    "FileWarning",
    "Game",
    "Grouping",
    "Hint",
    "LevelXGame",
    "LevelXScore",
    "LimitxError",
    "Line",
    "Measurement",
    "MissingExtraError",
    "NotationError",
    "OptionError",
    "OutOfReachError",
    "Player",
    "PlayerResult",
    "RankedMove",
    "Review",
    "ReviewedMove",
    "ReviewedPlayer",
    "RolledMove",
    "Rollouts",
    "Row",
    "RuleError",
    "Score",
    "Scrapyard",
    "Simulation",
    "Tile",
    "TileGame",
    "TileScore",
    "TrainingProgress",
    "Turn",
    "WorkerError",
    "batch",
    "bench",
    "best",
    "compare",
    "dumps",
    "evaluate",
    "from_dict",
    "hint",
    "load",
    "loads",
    "new",
    "review",
    "rollouts",
    "save",
    "simulate",
    "stream_batch",
    "train",
]
