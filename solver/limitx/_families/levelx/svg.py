"""A game of Level X as a picture, for notebooks and reports."""

from collections.abc import Mapping, Sequence

from limitx._families.levelx.score import Player, Row
from limitx._render.colours import FAINT, SEAT_COLOURS
from limitx._render.markup import INK, shown_name, svg_picture, svg_text

_WIDTH = 440
_ROW_HEIGHT = 40
_LINE_HEIGHT = 24
_FIELD_STEP = 80
_X_LEFT = 290  # of the X fields; the others line up to their left
_LONGEST_NAME = 16


def draw_table(
    rows: Sequence[Row],
    players: Sequence[Player],
    bonuses_left: Sequence[int],
    targets: Mapping[int, int],
    caption: str,
) -> str:
    """`targets` has the field to mark in some of the rows."""
    shapes = [
        _row(row, targets.get(row.number, 0), 10 + index * _ROW_HEIGHT)
        for index, row in enumerate(rows)
    ]
    y = 28 + len(shapes) * _ROW_HEIGHT
    for seat, player in enumerate(players):
        shapes.append(_player(player, seat, y))
        y += _LINE_HEIGHT
    tiles = ", ".join(map(str, bonuses_left)) or "none"
    shapes.append(svg_text(_WIDTH / 2, y, f"Bonus tiles left: {tiles}", fill=FAINT))
    shapes.append(svg_text(_WIDTH / 2, y + _LINE_HEIGHT, caption, size=13))
    return svg_picture(_WIDTH, y + 2 * _LINE_HEIGHT, caption, "".join(shapes))


def _row(row: Row, target: int, top: int) -> str:
    middle = top + 17
    shapes = [svg_text(24, middle, str(row.number), size=17, fill=INK if row.stack else FAINT)]
    for field in range(1, row.fields + 1):
        left, is_x = _X_LEFT - (row.fields - field) * _FIELD_STEP, field == row.fields
        fill = "#fff" if not row.stack else "#ffe9a8" if is_x else "#eef0f3"
        edge = '"#00a651" stroke-width="4"' if field == target else '"#b8bec8"'
        box = f'x="{left}" y="{top}" width="76" height="34" rx="6"'
        shapes.append(f'<rect {box} fill="{fill}" stroke={edge}/>')
        seats = [seat for seat, piece in enumerate(row.pieces) if piece == field]
        for place, seat in enumerate(seats):
            shapes.append(_piece(seat, left + 38 + 18 * place - 9 * (len(seats) - 1), middle))
        if is_x:
            shapes.append(svg_text(left + 12, middle, "X", fill=FAINT))
    stack = f"{row.stack} left" if row.stack else "closed"
    return "".join([*shapes, svg_text(_X_LEFT + 88, middle, stack, anchor="start")])


def _player(player: Player, seat: int, y: int) -> str:
    name = shown_name(player.name, _LONGEST_NAME)
    chips = " ".join(f"{held}\u00d7{row}" for row, held in player.chips.items() if held)
    bonuses = "".join(f" +{tile}" for tile in player.bonuses)
    return (
        _piece(seat, 24, y)
        + svg_text(40, y, name, anchor="start")
        + svg_text(178, y, str(player.total), size=14, anchor="end")
        + svg_text(190, y, chips + bonuses, size=10, fill=FAINT, anchor="start")
    )


def _piece(seat: int, x: int, y: int) -> str:
    disc = f'<circle cx="{x}" cy="{y}" r="9" fill="{SEAT_COLOURS[seat]}"/>'
    return disc + svg_text(x, y, str(seat + 1), fill="#fff")
