"""A review as text, for any game: the worst mistakes, every move, then luck against skill."""

import click

import limitx
from limitx._analysis.review_table import account_notes, account_rows, account_seats, move_row
from limitx_cli.console import output
from limitx_cli.terminal.views.turns import phrases

DEFAULT_TOP = 5

_LONGEST_NAME = 14


def review_lines(review: limitx.Review, top: int = DEFAULT_TOP) -> list[str]:
    if not review.moves:
        return ["The file records no moves, so there are none to review.", *_accounts(review)]
    grades = output.remarks(map(output.harmless, review._grade_notes()))
    remarks = output.remarks(review.game._remarks())
    return [*remarks, *_mistakes(review, top), *_all_moves(review), *_accounts(review), *grades]


def _mistakes(review: limitx.Review, top: int) -> list[str]:
    mistakes = review.mistakes
    if not mistakes:
        return [click.style("No move was a mistake.", bold=True)]
    count = f"{len(mistakes)} of {len(review.moves)} moves"
    lines = [click.style(f"Worst mistakes ({count})", bold=True)]
    for move in mistakes[:top]:
        row = move_row(review, move)
        who = f"{output.name_text(row['player'], _LONGEST_NAME)}, " if "player" in row else ""
        lines.append(f"Move {move.number}, {who}{move.draw}: lost {row['loss']}")
        lines += choice_lines(move)
    return lines


def choice_lines(move: limitx.ReviewedMove) -> list[str]:
    lines = []
    for label, choice in (("played", move.move), ("better", move.best)):
        effects = "; ".join(phrases(move.hint.game, move.draw, choice))
        lines += output.wrap(
            f"  {label} {choice}{': ' * bool(effects)}{effects}", output.WIDTH, indent=9
        )
    lines.append(f"  kind   {move.habit}")
    if move.why:
        lines += output.wrap(f"  why    {move.why.summary}", output.WIDTH, indent=9)
    return lines


def _all_moves(review: limitx.Review) -> list[str]:
    rows = [move_row(review, move) for move in review.moves]
    several = review.game.seats > 1
    headings = [{"move": "", "player": "seat"}.get(heading, heading) for heading in rows[0]]
    for move, row in zip(review.moves, rows, strict=True):
        if several:  # a name would not fit
            row["player"] = str(move.seat + 1)
    cells = [list(row.values()) for row in rows]
    heading, *body = output.table([headings, *cells], ">" * (1 + several) + "<><<>><")
    return ["", click.style(heading, dim=True), *body]


def _accounts(review: limitx.Review) -> list[str]:
    rows = account_rows(review)
    for seat, row in zip(account_seats(review), rows, strict=True):
        if "player" in row:
            row["player"] = f"{seat + 1} {output.name_text(row['player'], _LONGEST_NAME)}"
    headings = ["" if heading == "player" else heading for heading in rows[0]]
    aligns = "".join(">" if heading else "<" for heading in headings)
    heading, *body = output.table([headings, *(list(row.values()) for row in rows)], aligns)
    return [
        "",
        click.style(heading, dim=True),
        *(click.style(line, bold=True) for line in body),
        *(click.style(note, dim=True) for note in account_notes(review)),
    ]
