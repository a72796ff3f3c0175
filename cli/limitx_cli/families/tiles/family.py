"""How a tile game is played, on one board or on several."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import limitx
from limitx_cli.families.family import Family, GameT

if TYPE_CHECKING:
    from limitx_cli.families.figures import Facts, Figure
    from limitx_cli.families.page import Page
    from limitx_cli.families.view import View


class TileFamily(Family[GameT]):
    own_boards = True

    def view(self) -> "View[Any]":
        from limitx_cli.families.tiles.view import TileView

        return TileView()

    def page(self) -> "Page[Any]":
        from limitx_cli.families.tiles.page import TilePage

        return TilePage()

    def figures(self, hint: limitx.Hint, move: str, facts: "Facts") -> "Iterable[Figure]":
        from limitx_cli.families.tiles.figures import move_figures

        return move_figures(hint, move, facts)

    def is_turn_of(self, game: GameT, seat: int) -> bool:
        return not game.pending or seat in game.waiting

    def listed_moves(self, lists: Sequence[str]) -> Sequence[str]:
        return [cell for cells in lists for cell in cells.split(",")]
