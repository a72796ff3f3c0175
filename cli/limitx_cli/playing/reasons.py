"""The figures that explain moves, as rows of text for the terminal and the page alike."""

from collections.abc import Iterator
from typing import Any

import limitx
from limitx._render.values import POINTS, rough_chance, unit_of_aim

_PART_NAMES = {"scrapyard": "ScrapYard"}

_Facts = dict[str, Any]
# A section's title, a row's place in it, the row's label, and one move's cell.
_Cell = tuple[str, float, str, str]


def value_rows(hint: limitx.Hint, entries: list[limitx.RankedMove]) -> list[list[str]]:
    """What the hint says of the moves. Each row is a label, then a cell for each move."""
    values = (hint._unit(entry).value(entry.value) for entry in entries)
    rows = [[unit_of_aim(hint.aim).heading, *values]]
    if entries[0].expected is not None:
        rows.append([POINTS.heading, *(POINTS.value(entry.expected or 0) for entry in entries)])
    return rows


def sections(why: limitx.Why, entries: list[limitx.RankedMove]) -> dict[str, list[list[str]]]:
    """Such rows of what the games after each move showed, by the title of their section."""
    cells_of = _tile_cells if why.hint.game.family == "tiles" else _levelx_cells
    found: dict[str, dict[tuple[float, str], dict[str, str]]] = {}
    for entry in entries:
        for section, place, label, text in cells_of(why.hint, entry.move, why.moves[entry.move]):
            found.setdefault(section, {}).setdefault((place, label), {})[entry.move] = text
    return {
        section: [
            [label, *(texts.get(entry.move, "-") for entry in entries)]
            for (_, label), texts in sorted(rows.items(), key=lambda row: row[0][0])
        ]
        for section, rows in found.items()
    }


def gap_rows(why: limitx.Why, move: str) -> list[tuple[str, str]]:
    """What the gap to the best explained move is made of: each reason's worth, and its text."""
    unit = why.hint._unit(*(entry for entry in why.hint.moves if entry.move in why.moves))
    rows = [(unit.signed(each["worth"]), each["text"]) for each in why.moves[move]["reasons"]]
    return [(worth, text) for worth, text in rows if not worth.startswith("<")]


def source(why: limitx.Why) -> str:
    """Where the figures come from."""
    games = next(iter(why.moves.values()))["games"]
    text = f"from {games:,} game{'s' * (games > 1)} after each move, on common draws"
    return text + ", played for the mean" * (why.hint.moves[0].expected is not None)


def _score_cells(facts: _Facts, parts: bool) -> Iterator[_Cell]:
    for name, points in facts["parts"].items() if parts else ():
        yield "points", 0, _PART_NAMES.get(name, name), POINTS.value(points)
    for percent, label in ("10", "1 in 10 under"), ("50", "median"), ("90", "1 in 10 over"):
        yield "final score", 0, label, str(facts["scores"][percent])


def _tile_cells(hint: limitx.Hint, move: str, facts: _Facts) -> Iterator[_Cell]:
    yield from _score_cells(facts, parts=facts["ray"] is not None)
    game: Any = hint.game
    board: Any = game.boards[game.mover] if isinstance(game, limitx.TableGame) else game
    before, after = board.score(), board.play(hint.draw, move).score()
    chances = {tuple(line["cells"]): rough_chance(line["chance"]) for line in facts["lines"]}
    for old, line in zip(before.all_lines, after.all_lines, strict=True):
        text = "done" if old.state != line.state == "complete" else chances.get(line.cells)
        if text and not (line.scrapyard and before.scrapyard_standing.state != "open"):
            points = line.number * len(line.cells)
            label = f"{line.number:>2}s {line.cells[0]}-{line.cells[-1]} ({points})"
            yield "chance of each line", line.scrapyard - points / 1000, label, text
    if facts["ray"] is None:
        return
    section = "other chances"
    for tile in facts["bonus_tiles"]:
        if tile["cell"]:
            name = f"bonus {tile['tile']} ({tile['points']})"
            yield section, 0, f"{name}, half or more", rough_chance(tile["chance"])
            yield section, 0, f"{name}, in full", rough_chance(tile["full_chance"])
    longest = max(facts["ray"]["lengths"], key=int)
    yield section, 1, "a ray", rough_chance(facts["ray"]["chance"])
    yield section, 1, f"a ray of {longest}", rough_chance(facts["ray"]["lengths"][longest])
    yield section, 1, "ScrapYard safe", rough_chance(facts["scrapyard"]["chance"])


def _levelx_cells(hint: limitx.Hint, move: str, facts: _Facts) -> Iterator[_Cell]:
    yield from _score_cells(facts, parts=True)
    yield "final score", 0, "best rival's mean", POINTS.value(facts["best_rival"])
    for row, chips in facts["chips"].items():
        yield "chips at the end", 0, f"row {row}", POINTS.value(chips)
    for tile in facts["bonus_tiles"]:
        yield "chance of each bonus tile", 0, str(tile["points"]), rough_chance(tile["chance"])
    turns = facts["turns"]
    yield "turns still to come", 0, "mean", POINTS.value(turns["mean"])
    yield "turns still to come", 0, "8 games in 10", f"{turns['10']}-{turns['90']}"
