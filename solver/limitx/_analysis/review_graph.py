"""The expected result over a reviewed game, as a picture."""

from collections.abc import Iterator
from html import escape
from math import ceil, floor, log10

from limitx._analysis.review_record import ReviewedMove, ReviewRecord
from limitx._render.colours import FAINT, SEAT_COLOURS
from limitx._render.markup import shown_name, svg_picture, svg_text
from limitx._render.values import unit_of_aim

_WIDTH, _HEIGHT = 880, 320
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 864, 40, 276
_LONE_COLOUR = SEAT_COLOURS[1]
_LOSS_COLOUR = "#e8710a"
_LONGEST_NAME = 16
_KEYS_WIDTH = 690


def draw_graph(review: ReviewRecord) -> str:
    """Each draw is a slope. Each mistake is a drop, from where the best move would have led."""
    alone, in_points, unit = review.game.seats == 1, review.aim == "score", unit_of_aim(review.aim)
    last = review.moves[-1].number if review.moves else 0
    levels = [0, 0.25, 0.5, 0.75, 1]
    if in_points:
        steps = [values for move in review.moves for values in (move.after_best, move.after)]
        reached = [values[seat] for values in steps for seat in review._seats]
        levels = round_levels([*(player.expectation for player in review.players), *reached])

    def x(number: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * number / max(last, 1), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - levels[0]) / (levels[-1] - levels[0]), 1)

    shapes = []
    for level in levels:
        shapes.append(f'<path d="M{_LEFT} {y(level)}H{_RIGHT}" stroke="#dfe3e8"/>')
        shapes.append(_text(_LEFT - 8, y(level), f"{level:{'g' if in_points else '.0%'}}", "end"))
    for number in range(0, last + 1, ceil(_round_step(last / 10))):
        shapes.append(_text(x(number), _BOTTOM + 14, str(number), "middle"))
    spacing = min(170, _KEYS_WIDTH // len(review.players))
    for place, (seat, player) in enumerate(zip(review._seats, review.players, strict=True)):
        points = [f"{x(0)},{y(player.expectation)}"] + [
            f"{x(move.number)},{y(values[seat])}" for move, values in _steps(review, seat)
        ]
        colour = _LONE_COLOUR if alone else SEAT_COLOURS[seat]
        line = f'fill="none" stroke="{colour}" stroke-width="2" stroke-linejoin="round"'
        shapes.append(f'<polyline points="{" ".join(points)}" {line}/>')
        label = shown_name(player.name, spacing * _LONGEST_NAME // 170)
        if alone:
            label = "Expected score" if in_points else f"Chance {unit.heading}"
        shapes.append(_key(_LEFT + spacing * place, colour, label))
    for move in review.mistakes:
        top, bottom = y(move.after_best[move.seat]), y(move.after[move.seat])
        shapes.append(
            f'<path d="M{x(move.number)} {top}V{bottom}" stroke="{_LOSS_COLOUR}" stroke-width="5">'
            f"<title>Move {move.number}: {move.best} was better than {move.move} by "
            f"{escape(move._loss_text)}</title></path>"
        )
    shapes.append(_key(_RIGHT - 110, _LOSS_COLOUR, "Lost by a move"))
    shapes.append(_text((_LEFT + _RIGHT) / 2, _HEIGHT - 12, "move", "middle"))
    return svg_picture(_WIDTH, _HEIGHT, "The expected result after each move", "".join(shapes))


def _steps(review: ReviewRecord, seat: int) -> Iterator[tuple[ReviewedMove, tuple[float, ...]]]:
    """Where seats share a number, each line shows its own seat's move alone."""
    own = {move.number for move in review.moves if move.seat == seat}
    for move in review.moves:
        if move.seat == seat or move.number not in own:
            yield from ((move, move.after_best), (move, move.after))


def _round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on that is at least `least`."""
    power = 10.0 ** floor(log10(max(least, 1)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def round_levels(values: list[float]) -> list[float]:
    step = _round_step((max(values) - min(values)) / 6)
    lowest = floor(min(values) / step)
    return [step * n for n in range(lowest, max(ceil(max(values) / step), lowest + 1) + 1)]


def _key(x: float, colour: str, label: str) -> str:
    swatch = f'<path d="M{x} 18h16" stroke="{colour}" stroke-width="4"/>'
    return swatch + _text(x + 22, 18, label, "start")


def _text(x: float, y: float, text: str, anchor: str) -> str:
    return svg_text(x, y, text, fill=FAINT, anchor=anchor)
