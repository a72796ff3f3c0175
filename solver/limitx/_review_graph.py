"""The expected result over a reviewed game, as a picture."""

from html import escape
from math import ceil, floor, log10
from typing import TYPE_CHECKING

from limitx._colours import FAINT, SEAT_COLOURS

if TYPE_CHECKING:
    from limitx._review import Review

_WIDTH, _HEIGHT = 880, 320
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 864, 40, 276
_LONE_COLOUR = "#1565c0"
_LOSS_COLOUR = "#e8710a"
_LONGEST_NAME = 16


def amount(review: "Review", value: float, sign: str = "") -> str:
    """Points, or a share of the win. What is nearly nothing or all gets another decimal."""
    shown, unit = (value, "") if review.game.seats == 1 else (100 * value, "%")
    close = 1e-9 < abs(shown) < 0.095 or (unit and 1e-9 < 100 - shown < 0.095)
    return f"{shown:{sign}z.{2 if close else 1}f}{unit}"


def name_text(name: str, longest: int = 60) -> str:
    """A player's name as markup that stays text."""
    text = "".join(letter if letter.isprintable() else "\ufffd" for letter in name)
    return escape(text if len(text) <= longest else text[: longest - 1] + "\u2026")


def draw_graph(review: "Review") -> str:
    """Each draw is a slope. Each mistake is a drop, from where the best move would have led."""
    alone = review.game.seats == 1
    levels = [0, 0.25, 0.5, 0.75, 1]
    if alone:
        values = [value for move in review.moves for value in (*move.after_best, *move.after)]
        levels = _round_levels([review.expectation, *values])

    def x(number: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * number / max(len(review.moves), 1), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - levels[0]) / (levels[-1] - levels[0]), 1)

    shapes = []
    for level in levels:
        shapes.append(f'<path d="M{_LEFT} {y(level)}H{_RIGHT}" stroke="#dfe3e8"/>')
        shapes.append(_text(_LEFT - 8, y(level) + 4, f"{level:{'g' if alone else '.0%'}}", "end"))
    for number in range(0, len(review.moves) + 1, ceil(_round_step(len(review.moves) / 10))):
        shapes.append(_text(x(number), _BOTTOM + 18, str(number), "middle"))
    for seat, player in enumerate(review.players):
        points = [f"{x(0)},{y(player.expectation)}"] + [
            f"{x(move.number)},{y(values[seat])}"
            for move in review.moves
            for values in (move.after_best, move.after)
        ]
        colour = _LONE_COLOUR if alone else SEAT_COLOURS[seat]
        line = f'fill="none" stroke="{colour}" stroke-width="2" stroke-linejoin="round"'
        shapes.append(f'<polyline points="{" ".join(points)}" {line}/>')
        label = "Expected score" if alone else name_text(player.name, _LONGEST_NAME)
        shapes.append(_key(_LEFT + 170 * seat, colour, label))
    for move in review.mistakes:
        top, bottom = y(move.after_best[move.seat]), y(move.value)
        shapes.append(
            f'<path d="M{x(move.number)} {top}V{bottom}" stroke="{_LOSS_COLOUR}" stroke-width="5">'
            f"<title>Move {move.number}: {move.best} was better than {move.move} by "
            f"{amount(review, move.loss)}</title></path>"
        )
    shapes.append(_key(_RIGHT - 110, _LOSS_COLOUR, "Lost by a move"))
    shapes.append(_text((_LEFT + _RIGHT) / 2, _HEIGHT - 8, "move", "middle"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" role="img" font-family="sans-serif" font-size="12" '
        'aria-label="The expected result after each move">'
        f'<rect width="100%" height="100%" rx="8" fill="#fff"/>{"".join(shapes)}</svg>'
    )


def _round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on that is at least `least`."""
    power = 10.0 ** floor(log10(max(least, 1)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def _round_levels(values: list[float]) -> list[float]:
    step = _round_step((max(values) - min(values)) / 6)
    lowest = floor(min(values) / step)
    return [step * n for n in range(lowest, max(ceil(max(values) / step), lowest + 1) + 1)]


def _key(x: float, colour: str, label: str) -> str:
    swatch = f'<path d="M{x} 18h16" stroke="{colour}" stroke-width="4"/>'
    return swatch + _text(x + 22, 22, label, "start")


def _text(x: float, y: float, markup: str, anchor: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{FAINT}">{markup}</text>'
