"""A tile game on the page, which shows and edits one board: the mover's."""

from collections import Counter
from dataclasses import asdict

import limitx
from limitx._render.values import rough_chance
from limitx_cli.families.family import GameT
from limitx_cli.families.page import Json, Page
from limitx_cli.families.tiles import layouts
from limitx_cli.families.tiles.boards import own_board

_LINE_KEYS = ("direction", "cells", "scrapyard", "state", "number", "needed")


class TilePage(Page[GameT]):
    def details(self, game: GameT, draw: str | None) -> Json:
        return _board_details(own_board(game))

    def lift(self, board: limitx.Game, cell: str) -> tuple[limitx.Game, str]:
        tiles = _tiles_on(board)
        if cell not in tiles:
            return super().lift(board, cell)
        lifted = tiles.pop(cell)
        return limitx.from_dict({"game": board.name, "board": tiles}), lifted

    def while_mending(self, board: limitx.Game, before: limitx.Game) -> limitx.Game:
        """A board keeps its later tiles in sight."""
        return self.lift(board, board.history[len(before.history)].move)[0]

    def mended(
        self, game: GameT, target: str, before: limitx.Game, turn: limitx.Turn
    ) -> limitx.Game:
        if target.isdecimal():
            return super().mended(game, target, before, turn)
        return limitx.from_dict(game.to_dict() | {"board": _tiles_on(before.play(*turn))})

    def set_up(self, game: GameT) -> Json:
        return {"board": _tiles_on(game)}

    def explained_boards(self, why: "limitx.Why") -> list[Json]:
        return [_explained_board(why, move) for move in why.moves]


def _tiles_on(game: limitx.Game) -> dict[str, str]:
    return {cell: tile.name for cell, tile in own_board(game).board.items()}


def _board_details(game: limitx.TileGame) -> Json:
    score = game.score()
    return {
        "cells": [{"name": cell.name} for cell in game.cells],
        "shapes": layouts.shapes(game.cells),
        "board": _tiles_on(game),
        "left": list(game.draws()),
        "tiles": {name: asdict(game.tile(name)) for name in limitx.new(game.name).draws()},
        "colours": dict(game.COLOURS),
        "lines": [{key: getattr(line, key) for key in _LINE_KEYS} for line in score.all_lines],
        "score": score.to_dict(),
        "scrapyard_points": score.scrapyard_standing and score.scrapyard_standing.points,
    }


def _explained_board(why: "limitx.Why", move: str) -> Json:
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
        drawn = {key: line[key] for key in ("direction", "number", "chance")}
        chances.append(drawn | {"empty": empty, "at": cell, "text": rough_chance(line["chance"])})
    return {"position": TilePage[limitx.TileGame]().describe(after, None), "chances": chances}
