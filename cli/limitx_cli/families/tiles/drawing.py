"""One board of a tile game, as the page draws it."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

import limitx
from limitx_cli.families.tiles.layouts import Shapes, shapes


class TileFace(TypedDict):
    numbers: list[int]
    symbol: str | None
    bonus: int


class BoardLine(TypedDict):
    direction: str
    cells: list[str]
    scrapyard: bool
    state: str
    number: int | None
    needed: int


class Scored(TypedDict):
    number: int | None  # of a line
    text: str
    points: int


class Yard(TypedDict):
    state: str
    standing: str
    routes: str


class TileBoard(TypedDict):
    cells: list[str]
    shapes: Shapes
    placed: dict[str, str]  # by cell
    latest: str | None  # the cell
    left: list[str]
    tiles: dict[str, TileFace]
    colours: dict[int, str]
    lines: list[BoardLine]
    scored: list[Scored]
    yard: Yard | None


def tile_board(game: limitx.TileGame) -> TileBoard:
    score = game.score()
    tiles = map(game.tile, limitx.new(game.name).draws())
    return {
        "cells": [cell.name for cell in game.cells],
        "shapes": shapes(game.cells),
        "placed": {cell: tile.name for cell, tile in game.board.items()},
        "latest": game.history[-1].move if game.history else None,
        "left": list(game.draws()),
        "tiles": {
            tile.name: TileFace(numbers=list(tile.numbers), symbol=tile.symbol, bonus=tile.bonus)
            for tile in tiles
        },
        "colours": dict(game.COLOURS),
        "lines": [
            BoardLine(
                direction=line.direction,
                cells=list(line.cells),
                scrapyard=line.scrapyard,
                state=line.state,
                number=line.number,
                needed=line.needed,
            )
            for line in score.all_lines
        ],
        "scored": list(_scored(score)),
        "yard": _yard(score.scrapyard_standing) if score.scrapyard_standing else None,
    }


def _scored(score: limitx.TileScore) -> Iterator[Scored]:
    for line in sorted(score.all_lines, key=lambda line: -line.points):
        if line.points and not line.scrapyard:
            yield Scored(number=line.number, text=_span(line.cells), points=line.points)
    for tile in score.bonus_tiles:
        if tile.points and not tile.scrapyard:
            yield Scored(number=None, text=f"Bonus tile on {tile.cell}", points=tile.points)
    for ray in score.rays:
        text = f"{ray.symbol.capitalize()} ray, {_span(ray.cells)}"
        yield Scored(number=None, text=text, points=ray.points)
    if score.scrapyard:
        yield Scored(number=None, text="ScrapYard", points=score.scrapyard)


def _span(cells: Sequence[str]) -> str:
    return f"{cells[0]}\u2013{cells[-1]}"


def _yard(yard: limitx.Scrapyard) -> Yard:
    standings = {
        "open": f"{yard.points} of {yard.target}",
        "safe": "safe \u2713",
        "lost": f"lost, \u2212{yard.penalty}",
    }
    routes = f"lines {yard.lines} \u00b7 silver {yard.silver} \u00b7 gold {yard.gold}"
    return Yard(state=yard.state, standing=standings[yard.state], routes=routes)
