"""How turns are made and taken back at a table, where the seats place in any order."""

from typing import TYPE_CHECKING, Any

import limitx
from limitx_cli.families.family import Change, is_on_the_way
from limitx_cli.families.tiles.family import TileFamily

if TYPE_CHECKING:
    from limitx_cli.families.page import Page
    from limitx_cli.families.view import View


class TableFamily(TileFamily[limitx.TableGame]):
    def view(self) -> "View[Any]":
        from limitx_cli.families.tiles.table.view import TableView

        return TableView()

    def page(self) -> "Page[Any]":
        from limitx_cli.families.tiles.table.page import TablePage

        return TablePage()

    def engine_move(self, game: limitx.TableGame, draw: str, depth: int) -> str:
        if game.pending and len(game.history) == 1:
            return _opening(game, draw, depth)
        return super().engine_move(game, draw, depth)

    def undo(self, game: limitx.TableGame, player: str | None) -> limitx.TableGame:
        return game.undo(player)

    def next_turn(self, game: limitx.TableGame, further: limitx.TableGame) -> limitx.Turn | None:
        pairs = list(zip(game.boards, further.boards, strict=False))
        if not all(is_on_the_way(*pair) for pair in pairs):
            return None
        return TileFamily[limitx.TileGame]().next_turn(*pairs[game.mover])

    def changes(self, before: limitx.TableGame, after: limitx.TableGame) -> list[Change]:
        boards = enumerate(zip(before.boards, after.boards, strict=True))
        return [Change(seat, old, new) for seat, (old, new) in boards if old != new]

    def amended_move(
        self, before: limitx.TableGame, turn: limitx.Turn, was: str, *, seat_is_named: bool
    ) -> str:
        """A cell for each seat, where a single cell is the mover's."""
        after = before.play(*turn)
        cells = after.history[-1].move.split(",")
        if len(after.waiting) == before.seats - 1 > 0 and not seat_is_named:
            raise limitx.NotationError(
                f"give a cell for each seat, as in {was}, or name the seat with --player"
            )
        kept = enumerate(zip(cells, was.split(","), strict=True))
        return ",".join(old if seat in after.waiting else new for seat, (new, old) in kept)


def _opening(table: limitx.TableGame, draw: str, depth: int) -> str:
    """Each further engine takes the next best kind of cell, or they would all build one board."""
    hint = limitx.hint(table, draw, aim="score", depth=depth, threads=1)
    kinds = list({round(entry.value, 2): entry.move for entry in hint.moves}.values())
    engines_before = max(0, table.seats - len(table.waiting) - 1)
    return kinds[engines_before % len(kinds)]
