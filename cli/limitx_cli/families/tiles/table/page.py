"""What differs at a table of a tile game, where the page shows the mover's board."""

import limitx
from limitx_cli.families.tiles.page import TilePage


class TablePage(TilePage[limitx.TableGame]):
    def opened_by(self, game: limitx.TableGame, player: str | None) -> limitx.TableGame:
        return game.for_player(player)

    def draw_in_hand(
        self, game: limitx.TableGame, draw: str | None, *, practising: bool
    ) -> str | None:
        """None at a board that has the tile already, or that the engine plays."""
        if practising and game.mover > 0:
            return None
        if game.pending:
            return game.pending if game.mover in game.waiting else None
        return draw

    def with_rivals_to_play(self, game: limitx.TableGame, draw: str) -> limitx.TableGame | None:
        if game.seats == 1:
            return None
        return game if game.pending else game.play(draw, ",".join("-" * game.seats))

    def take_back(self, game: limitx.TableGame) -> tuple[limitx.TableGame, str]:
        """One cell, at the board that loses it."""
        earlier = game.undo()
        boards = enumerate(zip(earlier.boards, game.boards, strict=True), 1)
        loser = next((number for number, (old, new) in boards if old != new), None)
        return earlier.for_player(loser), game.history[-1].draw

    def varied(self, before: limitx.TableGame, turn: limitx.Turn, move: str) -> limitx.TableGame:
        """The others place as they did."""
        cells = turn.move.split(",")
        cells[before.mover] = move
        return before.play(turn.draw, cells)
