"""What the mover is likely to win after a move of Level X, and how soon the game ends."""

from operator import mul, sub
from typing import Any, Self, cast

from limitx._analysis.why.forecast import Forecast
from limitx._analysis.why.reasons import Contrast, plain_contrast
from limitx._analysis.why.tally import Tally
from limitx._families.levelx import _core
from limitx._families.levelx.analysis.reasons import row_reasons
from limitx._families.levelx.search.engine import LevelXEngine
from limitx._model.options import SearchOptions
from limitx._search.hints import Hint, RankedMove
from limitx._search.loading import engine_for


class LevelXForecast(Forecast):
    def __init__(self, hint: Hint, entry: RankedMove, options: SearchOptions) -> None:
        super().__init__(hint, entry, options)
        before, after = hint.game, hint.game.play(hint.draw, entry.move)
        engine = cast(LevelXEngine, engine_for(before._rules, options.network))
        board = before._position.board
        played = engine._core.prospects(board, after._position.board, options.threads)
        self._tally = tally = Tally(played.shares, entry.value * _core.WHOLE_WIN)
        self._chips = dict(zip(_core.ROWS, map(tally.measure, played.chips), strict=True))
        self._bonuses = dict(zip(_core.BONUSES, map(tally.measure, played.bonuses), strict=True))
        held = zip(*played.bonuses, strict=True)
        self._bonus_points = tally.measure([sum(map(mul, tiles, _core.BONUSES)) for tiles in held])
        self._bonuses_left = board.bonuses_left
        self._rival, self._turns = tally.measure(played.best_rivals), tally.measure(played.turns)
        self._scores = played.scores

    def facts(self) -> dict[str, Any]:
        from_chips = list(map(sub, self._scores, self._bonus_points.values))
        return {
            "parts": {"chips": self._tally.mean(from_chips), "bonus": self._bonus_points.mean},
            "chips": {str(row): held.mean for row, held in self._chips.items()},
            "bonus_tiles": [
                {"points": points, "chance": self._bonuses[points].mean}
                for points in self._bonuses_left
            ],
            "best_rival": self._rival.mean,
            "turns": {"mean": self._turns.mean, **self._tally.percentiles(self._turns.values)},
            "scores": self._tally.percentiles(self._scores),
            "games": self._tally.games,
        }

    def contrast(self, worse: Self) -> Contrast:
        found = row_reasons(self.hint, self.entry, worse.entry, self.options)
        return plain_contrast(self.hint, self.entry, worse.entry, found)
