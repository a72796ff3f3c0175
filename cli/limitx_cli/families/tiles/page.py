"""A tile game on the page, which shows and edits one board: the mover's."""

from collections import Counter
from collections.abc import Mapping
from typing import cast

import limitx
from limitx._render.values import rough_chance
from limitx_cli.families.family import GameT
from limitx_cli.families.page import Chance, ExplainedBoard, ListedMove, Page
from limitx_cli.families.tiles.boards import own_board
from limitx_cli.families.tiles.drawing import TileBoard, tile_board


class TilePage(Page[GameT]):
    def board(self, game: GameT, draw: str | None) -> TileBoard:
        return tile_board(own_board(game))

    def progress(self, game: GameT) -> str:
        own = own_board(game)
        return f"{len(own.board)} of {len(own.cells)}"

    def history(self, game: GameT) -> list[ListedMove]:
        placed = dict(own_board(game).history)
        return [
            ListedMove(seat=game.mover, draw=draw, move=placed.get(draw))
            for draw, _ in game.history
        ]

    def mended(self, game: GameT, wish: Mapping[str, str]) -> GameT:
        """The tile on a "cell" goes "to" another, or is another "tile", or else is taken off.

        If that cell or tile is in use, the two swap. A tile is everyone's, and a cell the mover's.
        """
        own, cell = own_board(game), wish.get("cell", "")
        if cell not in own.board:
            raise limitx.RuleError("there is no tile on that cell")
        was = own.board[cell].name
        if "to" in wish:
            if wish["to"] not in (each.name for each in own.cells):
                raise limitx.NotationError("there is no such cell")
            return _rewritten(game, {}, {cell: wish["to"], wish["to"]: cell})
        if "tile" in wish:
            tile = own.tile(wish["tile"]).name
            return _rewritten(game, {was: tile, tile: was}, {})
        return _rewritten(game, {was: None}, {})

    def explained_boards(self, why: "limitx.Why") -> list[ExplainedBoard]:
        return [_explained_board(why, move) for move in why.moves]


def _rewritten(game: GameT, tiles: Mapping[str, str | None], cells: Mapping[str, str]) -> GameT:
    def moved(cell: str, seat: int) -> str:
        return cells.get(cell, cell) if seat == game.mover else cell

    data = game.to_dict()
    holders = data["players"] if isinstance(data.get("players"), list) else [data]
    for seat, holder in enumerate(holders):
        if "board" in holder:
            holder["board"] = {
                moved(cell, seat): name
                for cell, tile in holder["board"].items()
                if (name := tiles.get(tile, tile))
            }
    data["moves"] = [
        (name, moved(at, 0) if isinstance(at, str) else [moved(c, s) for s, c in enumerate(at)])
        for tile, at in data["moves"]
        if (name := tiles.get(tile, tile))
    ]
    return cast(GameT, limitx.from_dict(data).for_player(game.mover + 1))


def _explained_board(why: "limitx.Why", move: str) -> ExplainedBoard:
    """The position after `move`, and its live lines, each with the cell that bears its chance."""
    after = own_board(why.hint.game).play(why.hint.draw, move)
    yard = after.score().scrapyard_standing
    filled, labels = after.board, Counter[str]()
    chances = []
    for line in why.moves[move]["lines"]:
        if line["scrapyard"] and yard and yard.state != "open":
            continue
        empty = [cell for cell in line["cells"] if cell not in filled]
        cell = min(empty, key=labels.__getitem__)
        labels[cell] += 1
        chances.append(
            Chance(
                direction=line["direction"],
                number=line["number"],
                chance=line["chance"],
                text=rough_chance(line["chance"]),
                empty=empty,
                at=cell,
            )
        )
    return {"position": TilePage[limitx.TileGame]().describe(after, None), "chances": chances}
