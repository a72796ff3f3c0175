"""What a placement does, found from the score before it and after it."""

from collections.abc import Iterator
from typing import Any

from limitx._families.tiles.notation import Notation, Tile
from limitx._families.tiles.phrases import effect
from limitx._families.tiles.score import Line, Scrapyard, TileScore, score_board
from limitx._model.game import Effect

_RAY_WORTH_NAMING = 3  # tiles; shorter runs of suns or moons are everywhere

Changes = list[tuple[Line, Line]]  # each line before and after


def placement_effects(notation: Notation, before: bytes, after: bytes, cell: int) -> list[Effect]:
    old, new = score_board(notation, before), score_board(notation, after)
    name, tile = notation.cell_names[cell], notation.tiles[after[cell]]
    on_scrapyard = notation.cells[cell].scrapyard
    yard_state = old.scrapyard_standing.state if old.scrapyard_standing else None
    settled = yard_state != "open"  # then the ScrapYard's lines no longer matter
    if on_scrapyard and settled:
        effects = [effect("discards", state=yard_state)]
    else:
        effects = list(_scrapyard(old.scrapyard_standing, new.scrapyard_standing))
    changes = [
        pair
        for pair in zip(old.all_lines, new.all_lines, strict=True)
        if not (settled and pair[0].scrapyard)
    ]
    through = [pair for pair in changes if name in pair[0].cells]
    if through and all(line.state == "dead" for line, _ in through):
        effects.append(effect("spoils_nothing"))
    effects += [
        *_gains(old, new, through, tile, name),
        *_progress(through, name),
        *_losses(changes, name),
        *_rays(notation, before, after, cell),
        *_bonus_prospects(through, tile),
    ]
    if on_scrapyard and (yard := new.scrapyard_standing) and yard.state == "open":
        effects.append(effect("scrapyard_open", points=yard.points, target=yard.target))
    return effects


def _scrapyard(old: Scrapyard | None, new: Scrapyard | None) -> Iterator[Effect]:
    if old and new and new.state != old.state:
        yield effect(f"scrapyard_{new.state}", penalty=new.penalty)


def _gains(
    old: TileScore, new: TileScore, through: Changes, tile: Tile, cell: str
) -> Iterator[Effect]:
    yield from _on_lines("completes", [new for _, new in through if new.state == "complete"], cell)
    if new.bonus > old.bonus:
        yield effect("earns_bonus", points=new.bonus - old.bonus)
    if new.ray > old.ray:
        yield effect("completes_ray", symbol=tile.symbol, points=new.ray - old.ray)


def _progress(through: Changes, cell: str) -> Iterator[Effect]:
    for kind, state in (("extends", "alive"), ("starts", "empty")):
        lines = [new for old, new in through if old.state == state and new.state == "alive"]
        yield from _on_lines(kind, lines, cell)


def _losses(changes: Changes, cell: str) -> Iterator[Effect]:
    """A line elsewhere dies too when it needed this very tile."""
    lost = [
        old
        for old, new in changes
        if new.state == "dead"
        and (old.state == "alive" or (old.state == "empty" and cell in old.cells))
    ]
    yield from _on_lines("gives_up", lost, cell)


def _rays(notation: Notation, before: bytes, after: bytes, cell: int) -> Iterator[Effect]:
    rules = notation.rules
    standings = (rules.standing(board).line_standings for board in (before, after))
    for line, old, new in zip(rules.lines, *standings, strict=True):
        length = len(line.cells)
        if cell not in line.cells or not old.ray:
            continue
        if new.ray and length - new.needed >= _RAY_WORTH_NAMING:
            yield effect("extends_ray", symbol=new.ray[0], filled=length - new.needed, of=length)
        elif notation.tiles[after[cell]].symbol not in old.ray and (
            length - old.needed >= _RAY_WORTH_NAMING
        ):
            yield effect("breaks_ray", symbol=old.ray[0], filled=length - old.needed, of=length)


def _bonus_prospects(through: Changes, tile: Tile) -> Iterator[Effect]:
    if tile.bonus and any(new.state != "complete" for _, new in through):
        alive = sum(new.state != "dead" for _, new in through)
        yield effect("bonus_tile", alive=alive, of=len(through))


def _on_lines(kind: str, lines: list[Line], cell: str) -> Iterator[Effect]:
    if lines:
        yield effect(kind, lines=[_facts(line, cell) for line in lines])


def _facts(line: Line, cell: str) -> dict[str, Any]:
    return {
        "direction": line.direction,
        "cells": list(line.cells),
        "number": line.number,
        "filled": len(line.cells) - line.needed,
        "points": line.points,
        "scrapyard": line.scrapyard,
        "elsewhere": cell not in line.cells,
    }
