"""The figures that explain moves, as rows of text for the terminal and the page alike."""

import limitx
from limitx._render.values import POINTS, unit_of_aim
from limitx_cli.families.registry import family_of


def value_rows(hint: limitx.Hint, entries: list[limitx.RankedMove]) -> list[list[str]]:
    """What the hint says of the moves. Each row is a label, then a cell for each move."""
    values = (hint._unit(entry).value(entry.value) for entry in entries)
    rows = [[unit_of_aim(hint.aim).heading, *values]]
    if entries[0].expected is not None:
        rows.append([POINTS.heading, *(POINTS.value(entry.expected or 0) for entry in entries)])
    return rows


def sections(why: limitx.Why, entries: list[limitx.RankedMove]) -> dict[str, list[list[str]]]:
    """Such rows of what the games after each move showed, by the title of their section."""
    figures = family_of(why.hint.game).figures
    found: dict[str, dict[tuple[float, str], dict[str, str]]] = {}
    for entry in entries:
        for section, place, label, text in figures(why.hint, entry.move, why.moves[entry.move]):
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
