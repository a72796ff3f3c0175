"""A hint as text, for any game: the position, then the best moves and what they do."""

import click

import limitx
from limitx._render.values import POINTS, unit_of_aim
from limitx_cli.console import output
from limitx_cli.families.registry import family_of
from limitx_cli.terminal.views.turns import phrases

DEFAULT_TOP = 5


def hint_lines(hint: limitx.Hint, top: int | None = None, how_to_see_all: str = "") -> list[str]:
    """`how_to_see_all` stands after a shortened list, in place of the flag --top."""
    view = family_of(hint.game).view()
    listed = hint.moves[: top or DEFAULT_TOP]
    rows = [_row(hint, rank, entry) for rank, entry in enumerate(listed, 1)]
    columns = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    cells = [[row[heading] for heading in columns] for row in rows]
    heading, *starts = output.table([columns, *cells], "><" + ">" * (len(columns) - 3) + "<")
    indent = max(map(len, [heading, *starts])) + 2
    lines = [click.style(heading.ljust(indent) + "what it does", dim=True)]
    for entry, start in zip(listed, starts, strict=True):
        first, *rest = _wrap(phrases(hint.game, hint.draw, entry.move), output.WIDTH - indent)
        lines.append(click.style(start.ljust(indent) + first, bold=entry is listed[0]))
        lines += [click.style(" " * indent + line, bold=entry is listed[0]) for line in rest]
    if hidden := len(hint.moves) - len(listed):
        how = how_to_see_all or f"--top {len(hint.moves)}"
        lines.append(click.style(f"   and {hidden} more ({how})", dim=True))
    verdict = f"Best for {hint.draw}: {hint.best}"
    return [*view.position(hint.game, hint), "", click.style(verdict, bold=True), *lines]


def evaluation_lines(evaluation: limitx.Evaluation) -> list[str]:
    game = evaluation.game
    view, unit = family_of(game).view(), unit_of_aim(evaluation.aim)
    name = unit.heading.capitalize() + (", by seat" if game.seats > 1 else "")
    margin = unit.within(*evaluation.margins).margin_text()
    method = f"{output.plus_minus()}{margin}, " * bool(margin) + evaluation._method
    verdict = f"{name}: {', '.join(evaluation._value_texts)} ({method})"
    return [*view.position(game), "", click.style(verdict, bold=True)]


def _row(hint: limitx.Hint, rank: int, entry: limitx.RankedMove) -> dict[str, str]:
    unit = hint._unit(entry)
    return {
        "": str(rank),
        "move": entry.move,
        unit.heading: unit.value(entry.value),
        output.plus_minus(): unit.margin_text(),
        "gap": "best" if rank == 1 else hint._gap_texts[entry.move],
        **({} if entry.expected is None else {POINTS.heading: POINTS.value(entry.expected)}),
        "search": entry._method,
    }


def _wrap(effects: list[str], width: int) -> list[str]:
    """Breaks lines between phrases where it can, and never before a bracket."""
    lines: list[str] = []
    for phrase in effects:
        if lines and output.visible_length(f"{lines[-1]}; {phrase}") <= width:
            lines[-1] += f"; {phrase}"
        else:
            wrapped = output.wrap(phrase.replace(" (", "\0("), width, indent=2)
            lines += [line.replace("\0", " ") for line in wrapped]
    return lines or [""]
