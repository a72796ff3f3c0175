"""In a tile game people see the lines that a tile extends and spoils now, and little further."""

from collections.abc import Sequence
from typing import cast

from limitx._families.tiles.coach.thumb import EASY_RULES, LIMIT_RULES, thumb_counts
from limitx._families.tiles.game import TileGame
from limitx._families.tiles.search.greedy import stripe_gains
from limitx._model.game import Game
from limitx._search.mentor import Mentor, RuleOfThumb

_PLAIN_GAP = 12  # stripe points: about two stripes


class TileMentor(Mentor):
    def lures(self, game: Game, draw: str, moves: Sequence[str]) -> list[float]:
        notation = cast(TileGame, game)._notation
        gains = stripe_gains(notation, game._position, notation.tile_codes[draw])
        return [gains[notation.cell_codes[move]] / _PLAIN_GAP for move in moves]

    def rules_of_thumb(self, game: Game) -> tuple[RuleOfThumb, ...]:
        has_scrapyard = cast(TileGame, game)._rules.scrapyard_rings
        return tuple(LIMIT_RULES if has_scrapyard else EASY_RULES)

    def counts(self, game: Game, draw: str) -> dict[str, list[float]]:
        board = cast(TileGame, game)
        return thumb_counts(
            board, draw, LIMIT_RULES if board._rules.scrapyard_rings else EASY_RULES
        )
