"""A summary as one HTML page with plots: no scripts, and nothing to fetch."""

from collections.abc import Iterator
from html import escape
from typing import Any

from limitx._analysis.many import tables
from limitx._analysis.many.record import Mistake, Section, SummaryRecord
from limitx._analysis.review_graph import round_levels
from limitx._analysis.review_page import boards_of, each_in, whole_page
from limitx._render.colours import FAINT, SEAT_COLOURS
from limitx._render.markup import shown_name, svg_picture, svg_text
from limitx._render.values import Unit, unit_of_aim

_WIDTH, _HEIGHT = 416, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 404, 36, 192
_MOST_LABELS = 4
_LONGEST_TEXT, _LONGEST_NOTE = 80, 2000


def write_page(summary: SummaryRecord) -> str:
    sections = "\n".join(part for section in summary._sections for part in _section(section))
    notes = f'<p class="note">{escape(" ".join(tables.notes(summary)))}</p>'
    return whole_page(f"Review of {tables.counted(summary.games, 'game')}", notes + sections)


def _section(section: Section) -> Iterator[str]:
    unit = unit_of_aim(section.aim)
    yield f"<h2>{tables.section_title(section)}</h2>{_table(tables.player_rows(section))}"
    for name, player in section.players.items():
        periods = {tables.period_label(period): period for period in player["over_time"]}
        plots = [
            _plot("Loss by stage of the game", player["stages"], unit),
            _plot("Loss over time, by games", periods, unit),
        ]
        notes = each_in("p", map(_note, tables.player_notes(section, name)))
        yield (
            f"<article><h3>{_shown(name)}</h3>{notes}"
            f'<div class="boards">{each_in("figure", plots)}</div>'
            f"{_table(tables.period_rows(section, name)) * (len(periods) > 1)}</article>"
        )
    if section.costliest:
        yield "<h2>The costliest moves</h2>"
        yield from (_mistake(mistake) for mistake in section.costliest)


def _mistake(mistake: Mistake) -> str:
    place, move = mistake
    who = f"{_shown(move.hint.game.names[move.seat])}, " * (move.hint.game.seats > 1)
    heading = f"{_shown(place)}, move {move.number}: {who}{move.draw}, lost {move._loss_text}"
    reason = f"<p>{escape(move.why.summary)}</p>" if move.why else ""
    return f"<article><h3>{heading}</h3>{reason}{boards_of(move)}</article>"


def _table(rows: list[dict[str, str]]) -> str:
    if not rows:
        return "<p>No moves are recorded.</p>"
    first, *others = rows[0]
    lines = [f'<th class="name">{first}</th>{each_in("th", others)}']
    for name, *cells in (list(map(_shown, row.values())) for row in rows):
        lines.append(f'<td class="name">{name}</td>{each_in("td", cells)}')
    return f'<div class="wide"><table>{each_in("tr", lines)}</table></div>'


def _plot(title: str, bars: dict[str, dict[str, Any]], unit: Unit) -> str:
    """A bar for each mean, and a line over its interval."""
    spans = {label: bar["ci95"] or [bar["mean"]] * 2 for label, bar in bars.items()}
    levels = round_levels([0, *(high * unit.scale for _, high in spans.values())])
    step = (_RIGHT - _LEFT) / len(bars)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * value * unit.scale / levels[-1], 1)

    shapes = [svg_text(_WIDTH / 2, 14, title, 14)]
    for level in levels:
        height = y(level / unit.scale)
        shapes.append(f'<path d="M{_LEFT} {height}H{_RIGHT}" stroke="#dfe3e8"/>')
        label = f"{level:g}{unit.suffix}"
        shapes.append(svg_text(_LEFT - 6, height, label, fill=FAINT, anchor="end"))
    for place, (label, (low, high)) in enumerate(spans.items()):
        x, mean = round(_LEFT + step * (place + 0.5), 1), bars[label]["mean"]
        shapes.append(
            f'<path d="M{x} {_BOTTOM}V{y(mean)}" stroke="{SEAT_COLOURS[1]}" stroke-opacity=".6" '
            f'stroke-width="{0.7 * step:.1f}"><title>{label}: {escape(unit.value(mean))}</title>'
            f'</path><path d="M{x} {y(low)}V{y(high)}" stroke="#111" stroke-width="2"/>'
        )
        if place % -(-len(bars) // _MOST_LABELS) == 0:
            shapes.append(svg_text(x, _BOTTOM + 14, label, fill=FAINT))
    return svg_picture(_WIDTH, _HEIGHT, title, "".join(shapes))


def _note(text: str) -> str:
    return escape(shown_name(text, _LONGEST_NOTE))


def _shown(text: str) -> str:
    return f"<bdi>{escape(shown_name(text, _LONGEST_TEXT))}</bdi>"
