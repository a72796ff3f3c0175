"""What a placement does, in plain words, from the score before it and after it."""

from collections.abc import Iterator

from limitx._tiles.notation import Notation, Tile
from limitx._tiles.score import Line, Scrapyard, TileScore, score_board

_RAY_WORTH_NAMING = 3  # tiles; shorter runs of suns or moons are everywhere

Changes = list[tuple[Line, Line]]  # each line before and after


def explain_placement(notation: Notation, before: bytes, after: bytes, cell: int) -> list[str]:
    old, new = score_board(notation, before), score_board(notation, after)
    name, tile = notation.cell_names[cell], notation.tiles[after[cell]]
    on_scrapyard = notation.cells[cell].scrapyard
    yard_state = old.scrapyard_standing.state if old.scrapyard_standing else None
    settled = yard_state != "open"  # then the ScrapYard's lines no longer matter
    if on_scrapyard and settled:
        phrases = [f"discards it on the ScrapYard (already {yard_state})"]
    else:
        phrases = list(_scrapyard(old.scrapyard_standing, new.scrapyard_standing))
    changes = [
        pair
        for pair in zip(old.all_lines, new.all_lines, strict=True)
        if not (settled and pair[0].scrapyard)
    ]
    through = [pair for pair in changes if name in pair[0].cells]
    if through and all(line.state == "dead" for line, _ in through):
        phrases.append("spoils no line: all three are dead")
    phrases += [
        *_gains(old, new, through, tile),
        *_progress(through),
        *_losses(changes, name),
        *_rays(notation, before, after, cell),
        *_bonus_prospects(through, tile),
    ]
    if on_scrapyard and new.scrapyard_standing and new.scrapyard_standing.state == "open":
        standing = new.scrapyard_standing
        phrases.append(f"ScrapYard at {standing.points} of {standing.target}")
    return phrases


def _scrapyard(old: Scrapyard | None, new: Scrapyard | None) -> Iterator[str]:
    if old and new and new.state != old.state:
        lost = f"loses the ScrapYard (-{new.penalty})"
        yield "makes the ScrapYard safe" if new.state == "safe" else lost


def _gains(old: TileScore, new: TileScore, through: Changes, tile: Tile) -> Iterator[str]:
    yield from _phrase(
        "completes",
        [
            f"{line.number}s ({'' if line.scrapyard else '+'}{line.points})"
            for _, line in through
            if line.state == "complete"
        ],
    )
    if new.bonus > old.bonus:
        yield f"earns a bonus (+{new.bonus - old.bonus})"
    if new.ray > old.ray:
        yield f"completes a {tile.symbol} ray (+{new.ray - old.ray})"


def _progress(through: Changes) -> Iterator[str]:
    for verb, state in (("extends", "alive"), ("starts", "empty")):
        lines = [new for old, new in through if old.state == state and new.state == "alive"]
        yield from _phrase(verb, [_filled(line) for line in lines])


def _losses(changes: Changes, cell: str) -> Iterator[str]:
    """A line elsewhere dies too when it needed this very tile."""
    lost = []
    for old, new in changes:
        if new.state == "dead" and old.state == "alive":
            elsewhere = "" if cell in old.cells else f" on {old.cells[0]}-{old.cells[-1]}"
            lost.append(_filled(old) + elsewhere)
        elif new.state == "dead" and old.state == "empty" and cell in old.cells:
            lost.append(f"an empty {old.direction} line")
    yield from _phrase("gives up", lost)


def _rays(notation: Notation, before: bytes, after: bytes, cell: int) -> Iterator[str]:
    rules = notation.rules
    standings = (rules.standing(board).line_standings for board in (before, after))
    for line, old, new in zip(rules.lines, *standings, strict=True):
        length = len(line.cells)
        if cell not in line.cells or not old.ray:
            continue
        if new.ray and length - new.needed >= _RAY_WORTH_NAMING:
            yield f"extends a {new.ray[0]} ray ({length - new.needed}/{length})"
        elif notation.tiles[after[cell]].symbol not in old.ray and (
            length - old.needed >= _RAY_WORTH_NAMING
        ):
            yield f"breaks a {old.ray[0]} ray ({length - old.needed}/{length})"


def _bonus_prospects(through: Changes, tile: Tile) -> Iterator[str]:
    if tile.bonus and any(new.state != "complete" for _, new in through):
        live = sum(new.state != "dead" for _, new in through)
        yield f"bonus tile with {live or 'none'} of its {len(through)} lines alive"


def _filled(line: Line) -> str:
    return f"{line.number}s ({len(line.cells) - line.needed}/{len(line.cells)})"


def _phrase(verb: str, objects: list[str]) -> Iterator[str]:
    if objects:
        yield f"{verb} {', '.join(objects)}"
