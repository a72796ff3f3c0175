"""In Level X people see the chips that a roll takes now, and the size of its steps."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import cast

from limitx._families.levelx import _core
from limitx._families.levelx.coach.thumb import RULES, thumb_counts
from limitx._families.levelx.game import LevelXGame
from limitx._families.levelx.notation import MOVE_NAMES, parse_roll
from limitx._model.game import Game
from limitx._search.mentor import Mentor, RuleOfThumb

_PLAIN_GAP = 8  # points: about a chip
_STEP_SHARE = 0.3  # of its row's number, which a step seems to be worth
_NEARLY_SURE, _DECIDED = 1e-4, 0.02
_WIDEST_GAP = 1.0  # a last move can swing the whole game, and must not outweigh all the others
_MOVE_CODES = {name: code for code, name in enumerate(MOVE_NAMES)}


class LevelXMentor(Mentor):
    def lures(self, game: Game, draw: str, moves: Sequence[str]) -> list[float]:
        board, roll = game._position.board, parse_roll(draw)
        return [
            (board.play(roll, move).scores[game.mover] + _STEP_SHARE * sum(_core.MOVES[move]))
            / _PLAIN_GAP
            for move in map(_MOVE_CODES.__getitem__, moves)
        ]

    def rules_of_thumb(self, game: Game) -> tuple[RuleOfThumb, ...]:
        return RULES

    def counts(self, game: Game, draw: str) -> dict[str, list[float]]:
        return thumb_counts(cast(LevelXGame, game), draw)

    def gap(self, better: float, worse: float) -> float:
        """In standard deviations, as a point moves a share least where the game is lopsided."""
        high, low = (
            NormalDist().inv_cdf(min(max(share, _NEARLY_SURE), 1 - _NEARLY_SURE))
            for share in (better, worse)
        )
        return min(high - low, _WIDEST_GAP)

    def is_telling(self, value: float) -> bool:
        return _DECIDED < value < 1 - _DECIDED
