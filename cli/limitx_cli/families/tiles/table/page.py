"""What differs at a table of a tile game, where the page shows the mover's board."""

import limitx
from limitx_cli.families.page import Json
from limitx_cli.families.tiles.page import TilePage


class TablePage(TilePage[limitx.TableGame]):
    def details(self, game: limitx.TableGame, draw: str | None) -> Json:
        placed = game.boards[game.mover].history
        unplaced = [(turn.draw, None) for turn in game.history[len(placed) :]]
        return super().details(game, draw) | {"history": [*placed, *unplaced]}

    def seating(self, game: limitx.TableGame) -> Json:
        score = game.score()
        return {
            "players": score.to_dict()["players"],
            "mover": game.mover,
            "pending": game.pending,
            "waiting": game.waiting,
            "verdict": score._verdict(game.names) if game.finished else None,
        }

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

    def take_back(self, game: limitx.TableGame, player: str | None) -> tuple[limitx.TableGame, str]:
        """One cell, at the board that loses it: that of `player`, if they have placed the tile."""
        if player is not None and game.seat_of(player) in game.waiting:
            player = None
        earlier = game.undo(player)
        boards = enumerate(zip(earlier.boards, game.boards, strict=True), 1)
        loser = next((number for number, (old, new) in boards if old != new), None)
        return earlier.for_player(loser), game.history[-1].draw

    def mended(
        self, game: limitx.TableGame, target: str, before: limitx.Game, turn: limitx.Turn
    ) -> limitx.Game:
        """The cell is the mover's. The tile is everyone's, so it is renamed on every board."""
        draw, cell = before.play(*turn).history[-1]
        if target.isdecimal():
            cells = game.history[int(target) - 1].move.split(",")
            cells[game.mover] = cell
            return game.amend(int(target), draw, cells).for_player(game.mover + 1)
        contents = game.to_dict()
        own = contents["players"][game.mover]["board"]
        was = own.pop(target)
        for player in contents["players"]:
            board = player["board"]
            board.update({at: draw for at, tile in board.items() if tile == was})
        own[cell] = draw
        return limitx.from_dict(contents).for_player(game.mover + 1)
