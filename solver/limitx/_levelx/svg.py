"""A game of Level X as a picture, for notebooks and reports."""

from html import escape
from typing import TYPE_CHECKING

from limitx._colours import FAINT, SEAT_COLOURS

if TYPE_CHECKING:
    from limitx._hint import Hint
    from limitx._levelx.game import LevelXGame, Player, Row

_WIDTH = 440
_ROW_HEIGHT = 40
_LINE_HEIGHT = 24
_FIELD_STEP = 80
_X_LEFT = 290  # of the X fields; the others line up to their left
_LONGEST_NAME = 16


def draw_game(game: "LevelXGame", hint: "Hint | None") -> str:
    best = game.play(hint.draw, hint.best) if hint else game
    stepped = hint.best.split(",") if hint else []
    shapes = []
    for index, (row, after) in enumerate(zip(game.rows, best.rows, strict=True)):
        # A move that closes the row leaves no piece there, but it got to X.
        target = (after.pieces[game.mover] or row.fields) if str(row.number) in stepped else 0
        shapes.append(_row(row, target, 10 + index * _ROW_HEIGHT))
    y = 28 + len(shapes) * _ROW_HEIGHT
    for seat, player in enumerate(game.players):
        shapes.append(_player(player, seat, y))
        y += _LINE_HEIGHT
    tiles = ", ".join(map(str, game.bonuses_left)) or "none"
    caption = "Game over" if game.finished else f"Seat {game.mover + 1} to move"
    if hint:
        caption = f"Seat {game.mover + 1} plays {hint.draw} as {hint.best}: {hint.value:.1%} to win"
    caption += ", last round" * game.last_round
    shapes.append(_text(_WIDTH / 2, y, f"Bonus tiles left: {tiles}", fill=FAINT))
    shapes.append(_text(_WIDTH / 2, y + _LINE_HEIGHT, caption, size=13))
    height = y + 2 * _LINE_HEIGHT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" height="{height}" role="img" aria-label="{caption}" '
        'font-family="sans-serif">'
        f'<rect width="100%" height="100%" rx="8" fill="#fff"/>{"".join(shapes)}</svg>'
    )


def _row(row: "Row", target: int, top: int) -> str:
    middle = top + 17
    shapes = [_text(24, middle, str(row.number), size=17, fill="#111" if row.stack else FAINT)]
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
            shapes.append(_text(left + 12, middle, "X", fill=FAINT))
    stack = f"{row.stack} left" if row.stack else "closed"
    return "".join([*shapes, _text(_X_LEFT + 88, middle, stack, anchor="start")])


def _player(player: "Player", seat: int, y: int) -> str:
    name = "".join(letter if letter.isprintable() else "\ufffd" for letter in player.name)
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1] + "\u2026"
    chips = " ".join(f"{held}\u00d7{row}" for row, held in player.chips.items() if held)
    bonuses = "".join(f" +{tile}" for tile in player.bonuses)
    return (
        _piece(seat, 24, y)
        + _text(40, y, name, anchor="start")
        + _text(178, y, str(player.total), size=14, anchor="end")
        + _text(190, y, chips + bonuses, size=10, fill=FAINT, anchor="start")
    )


def _piece(seat: int, x: int, y: int) -> str:
    disc = f'<circle cx="{x}" cy="{y}" r="9" fill="{SEAT_COLOURS[seat]}"/>'
    return disc + _text(x, y, str(seat + 1), fill="#fff")


def _text(
    x: float, y: float, text: str, *, size: int = 12, fill: str = "#111", anchor: str = "middle"
) -> str:
    style = f'font-size="{size}" fill="{fill}" text-anchor="{anchor}"'
    return f'<text x="{x:g}" y="{y + 0.35 * size:.1f}" {style}>{escape(text)}</text>'
