"""A summary of many reviews as text: each player's losses, then the costliest moves of all."""

from collections.abc import Iterator

import click

import limitx
from limitx._analysis.many import tables
from limitx_cli.console import output
from limitx_cli.terminal.views.review import choice_lines


def summary_lines(summary: limitx.ReviewSummary) -> Iterator[str]:
    for section in summary._sections:
        title = output.wrap(tables.section_title(section), output.WIDTH, indent=2)
        yield from (click.style(line, bold=True) for line in title)
        players = tables.player_rows(section)
        yield from _table([row | {"player": output.name_text(row["player"])} for row in players])
        for name in section.players:
            if len(section.players) > 1:
                yield from ("", click.style(output.name_text(name), bold=True))
            yield ""
            yield from output.remarks(map(output.harmless, tables.player_notes(section, name)))
            periods = tables.period_rows(section, name)
            yield from _table(periods if len(periods) > 1 else [])
        if section.costliest:
            yield from ("", click.style("Costliest moves", bold=True))
        for place, move in section.costliest:
            game, loss = move.hint.game, move._loss_text
            who = f"{output.name_text(game.names[move.seat])}, " * (game.seats > 1)
            yield f"{output.harmless(place)}, move {move.number}, {who}{move.draw}: lost {loss}"
            yield from choice_lines(move)
        yield ""
    yield from (click.style(note, dim=True) for note in tables.notes(summary))


def _table(rows: list[dict[str, str]]) -> list[str]:
    if not rows:
        return []
    cells = [list(rows[0]), *(list(map(output.harmless, row.values())) for row in rows)]
    heading, *body = output.table(
        cells, "<" + "".join("<" if name == "files" else ">" for name in cells[0][1:])
    )
    return ["", click.style(heading, dim=True), *body]
