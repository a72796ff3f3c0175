"""A table as one picture: every board under its player's name and score."""

from collections.abc import Sequence

from limitx._families.tiles.game import TileGame
from limitx._families.tiles.svg import board_shapes, captioned, hint_caption
from limitx._families.tiles.table.score import TableScore
from limitx._model.game import Advice
from limitx._render.colours import SEAT_COLOURS
from limitx._render.markup import shown_name, svg_text

_BANNER = 26
_GAP = 8
_LONGEST_NAME = 16
_WIDEST = 1200  # past this, boards go in further rows


def draw_table(
    boards: Sequence[TileGame],
    score: TableScore,
    mover: int,
    hint: Advice | None,
    remarks: list[str],
) -> str:
    names = [shown_name(name, _LONGEST_NAME) for name in score.names]
    drawn = [
        board_shapes(board._notation, board.board, hint if seat == mover else None)
        for seat, board in enumerate(boards)
    ]
    width, height, _ = drawn[0]
    rows = -(-len(boards) // max(1, int(_WIDEST // width)))
    columns, step = -(-len(boards) // rows), _GAP + _BANNER + height
    shapes = []
    for seat, (_, _, board) in enumerate(drawn):
        row, column = divmod(seat, columns)
        label = f"{names[seat]}: {score.totals[seat]}"
        label += f", in all {score.match_totals[seat]}" * any(score.carried)
        shapes.append(
            f'<g transform="translate({column * width:.1f} {_GAP + row * step:.1f})">'
            f'<rect x="{_GAP}" width="{width - 2 * _GAP:.1f}" height="{_BANNER}" rx="6" '
            f'fill="{SEAT_COLOURS[seat]}"/>'
            f"{svg_text(width / 2, _BANNER / 2, label, 14, '#fff', bold=True)}"
            f'<g transform="translate(0 {_BANNER})">{board}</g></g>'
        )
    caption = f"{names[mover]} to place"
    if hint:
        caption = f"{names[mover]}, {hint_caption(hint)}"
    elif score.finished:
        caption = score._verdict(names)
    return captioned(columns * width, rows * step, "".join(shapes), caption, remarks)
