"""The reasons for a hint's moves as text, for any game: a column for each move, then sentences."""

import click

import limitx
from limitx_cli.console import output
from limitx_cli.playing import reasons

_COLUMNS = 5  # of moves in one table


def why_lines(why: limitx.Why) -> list[str]:
    explained = [entry for entry in why.hint.moves if entry.move in why.moves]
    lines = ["", click.style(f"Why, {reasons.source(why)}", bold=True)]
    for start in range(0, len(explained), _COLUMNS):
        lines += [*_table(why, explained[start : start + _COLUMNS]), ""]
    for entry in explained[1:] or explained:
        lines += output.wrap(why.moves[entry.move]["summary"], output.WIDTH, indent=2)
        if len(explained) > 1 and entry is explained[1]:  # for all, the list would be too long
            for worth, text in reasons.gap_rows(why, entry.move):
                lines += output.wrap(f"{worth:>9}  {text}", output.WIDTH, indent=11)
    return lines


def _table(why: limitx.Why, entries: list[limitx.RankedMove]) -> list[str]:
    rows = [["", *(entry.move for entry in entries)], *reasons.value_rows(why.hint, entries)]
    for section, found in reasons.sections(why, entries).items():
        rows.append([click.style(section, dim=True), *[""] * len(entries)])
        rows += [[f"  {label}", *texts] for label, *texts in found]
    heading, *body = output.table(rows, "<" + ">" * len(entries))
    return [click.style(heading, bold=True), *body]
