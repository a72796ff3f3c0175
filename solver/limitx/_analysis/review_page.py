"""A review as one HTML page: no scripts, and nothing to fetch."""

from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import BinaryIO

from limitx._analysis.review_graph import draw_graph
from limitx._analysis.review_record import ReviewedMove, ReviewRecord
from limitx._analysis.review_table import account_notes, account_rows, move_row
from limitx._base.files import FilePath, check_overwrite, replacing
from limitx._render.markup import shown_name

_LONGEST_NAME, _LONGEST_NOTE = 60, 2000
_WORST_SHOWN = 3

_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; color: #1b1f27; background: #f4f5f7;
  max-width: 880px; margin: 0 auto; padding: 8px 16px 48px }
h1 { font-size: 1.6em } h2 { font-size: 1.25em; margin: 1.6em 0 .5em }
h3 { font-size: 1em; margin: 0 } svg { max-width: 100%; height: auto }
p.note, th, .heading, figcaption span { color: #59616e; font-size: .9em; font-weight: normal }
table, article, .moves { background: #fff; border-radius: 8px }
table { width: 100%; padding: 8px; text-align: right } td { font-size: 1.25em }
.name { text-align: left; font-size: 1em; overflow-wrap: anywhere }
.wide { overflow-x: auto } .wide td { font-size: 1em } .wide .name { min-width: 6em }
article { padding: 12px 16px; margin: 12px 0 }
.boards { display: flex; flex-wrap: wrap; gap: 16px; padding: 8px }
figure { flex: 1 1 300px; margin: 0 } figcaption { min-height: 3em }
.played [stroke="#00a651"] { stroke: #e8710a }
summary, .heading { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr);
  gap: 6px; padding: 4px 12px; text-align: right; font-variant-numeric: tabular-nums }
summary { cursor: pointer; border-top: 1px solid #eef0f3 } summary:hover { background: #eef0f3 }
summary span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
summary b { color: #b3530a }
@media (max-width: 600px) { summary, .heading, th { font-size: .7em } td { font-size: .9em } }
"""


def write_page(review: ReviewRecord, grade_notes: list[str]) -> str:
    game = review.game
    title = f"Review of a game of {game._rules.title}"
    shown = [move for rank, move in enumerate(review.mistakes) if rank < _WORST_SHOWN or move.why]
    worst = "".join(_mistake(review, move) for move in shown)
    verdict = "No move was a mistake." if review.moves else "No moves are recorded."
    body = f"""{each_in("p", map(escape, game._remarks()))}{_accounts(review)}
{each_in("p", (escape(shown_name(note, _LONGEST_NOTE)) for note in grade_notes))}
<h2>The expected result</h2>
{draw_graph(review)}
<h2>The worst mistakes</h2>
{worst or f"<p>{verdict}</p>"}
<h2>Every move</h2>
<p class="note">Open a move to see its board.</p>
{_all_moves(review)}
<h2>{"The final position" if game.finished else "The position now"}</h2>
{game.to_svg()}"""
    return whole_page(title, body)


def whole_page(title: str, body: str) -> str:
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>{_STYLE}</style></head><body>
<h1>{title}</h1>
{body}
</body></html>
"""


def check_page(path: FilePath, force: bool) -> None:
    """Only a review's page may be written over."""

    def is_page(file: BinaryIO) -> bool:
        opening, _, _ = whole_page("Review of \0", "").encode().partition(b"\0")
        return file.read(len(opening)) == opening

    check_overwrite(path, force, is_page)


def save_page(page: str, path: FilePath, force: bool) -> None:
    check_page(path, force)
    with replacing(path) as file:
        file.write(page.encode())


def _accounts(review: ReviewRecord) -> str:
    several = review.game.seats > 1
    accounts = account_rows(review)
    rows = [each_in("th", ("" if heading == "player" else heading for heading in accounts[0]))]
    for account in map(_marked_up, accounts):
        name = f'<td class="name">{account.pop("player")}</td>' if several else ""
        rows.append(name + each_in("td", account.values()))
    luck = review.game._CHANCE
    luck += " and the others' mistakes" * (review.aim == "win")
    measures: dict[object, str] = {"score": "mean score", "win": "chance of winning"}
    measure = measures.get(review.aim, f"chance of {review.aim} points or more")
    return (
        f"<table>{each_in('tr', rows)}</table>"
        f'<p class="note">Expectation is the {measure} '
        f"with best play from the start. Luck is what {luck} added. "
        f"{' '.join(account_notes(review))}</p>"
    )


def _mistake(review: ReviewRecord, move: ReviewedMove) -> str:
    row = _marked_up(move_row(review, move))
    who = f"{row['player']}, " if "player" in row else ""
    heading = f"Move {move.number}: {who}{move.draw}, lost {row['loss']}"
    reason = f"<p>{escape(move.why.summary)}</p>" if move.why else ""
    reason += f'<p class="note">Kind of mistake: {move.habit}.</p>'
    return f"<article><h3>{heading}</h3>{reason}{boards_of(move)}</article>"


def _all_moves(review: ReviewRecord) -> str:
    lines: list[str] = []
    for move in review.moves:
        row = _marked_up(move_row(review, move))
        del row["search"]  # there is no room for it on a phone
        if not lines:
            lines.append(f'<div class="heading">{each_in("span", row)}</div>')
        cells = each_in("span", row.values())
        lines.append(f"<details><summary>{cells}</summary>{boards_of(move)}</details>")
    return f'<div class="moves">{"".join(lines)}</div>'


def _marked_up(row: dict[str, str]) -> dict[str, str]:
    cells = {heading: escape(shown_name(text, _LONGEST_NAME)) for heading, text in row.items()}
    tags = {"player": "bdi", "loss": "b", "result": "b", "expected now": "b"}
    return cells | {key: each_in(tag, [cells[key]]) for key, tag in tags.items() if cells.get(key)}


def boards_of(move: ReviewedMove) -> str:
    hint, played = move.hint, move.played
    alone = replace(hint, _ranking=[(played.move, played.value, played.depth, played.exact)])
    figures = [("played" if any(move._cost) else "best", "Played", alone)]
    figures += [("best", "Better", hint)] * any(move._cost)
    boards = "".join(
        f'<figure class="{kind}"><figcaption><b>{label}: {shown.best}</b> '
        f"<span>{escape('; '.join(hint.game.explain(hint.draw, shown.best)))}</span></figcaption>"
        f"{hint.game._own_board().to_svg(shown)}</figure>"
        for kind, label, shown in figures
    )
    return f'<div class="boards">{boards}</div>'


def each_in(tag: str, contents: Iterable[str]) -> str:
    return "".join(f"<{tag}>{markup}</{tag}>" for markup in contents)
