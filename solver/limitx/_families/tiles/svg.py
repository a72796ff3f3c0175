"""A tile game as a picture, for notebooks and reports."""

from collections.abc import Mapping
from textwrap import wrap

from limitx._families.tiles._core import GOLD_POINTS, SILVER_POINTS
from limitx._families.tiles.notation import NUMBER_COLOURS, Cell, Notation, Tile
from limitx._model.game import Advice
from limitx._render.colours import FAINT
from limitx._render.hexagons import APOTHEM, RADIUS, STRIPE_ENDS, Point, centre, corners
from limitx._render.markup import svg_picture, svg_text
from limitx._render.values import unit_of_aim

_MARGIN = 8
_REMARK_LETTER, _REMARK_STEP = 6.5, 15  # the width and the height that their text needs
_BONUS_FILLS = {GOLD_POINTS: "#c99700", SILVER_POINTS: "#7d8794"}


def draw_boards(
    notation: Notation,
    board: Mapping[str, Tile],
    total: int,
    hint: Advice | None,
    remarks: list[str],
) -> str:
    width, height, shapes = board_shapes(notation, board, hint)
    caption = hint_caption(hint) if hint else f"Score {total}"
    return captioned(width, height, shapes, caption, remarks)


def captioned(width: float, height: float, shapes: str, caption: str, remarks: list[str]) -> str:
    lines = wrap(" ".join(remarks), int(width / _REMARK_LETTER), break_on_hyphens=False)
    shapes += svg_text(width / 2, height + 8, caption, 13)
    for row, line in enumerate(lines):
        shapes += svg_text(width / 2, height + 26 + _REMARK_STEP * row, line, 11, FAINT)
    return svg_picture(width, height + 24 + _REMARK_STEP * len(lines), caption, shapes)


def hint_caption(hint: Advice) -> str:
    unit, value = unit_of_aim(hint.aim), hint._value_text
    worth = f"expected score {value}" if hint.aim == "score" else f"{value} {unit.heading}"
    return f"{hint.draw} goes on {hint.best}: {worth}"


def board_shapes(
    notation: Notation, board: Mapping[str, Tile], hint: Advice | None
) -> tuple[float, float, str]:
    """Their width, their height and the shapes themselves."""
    centres = _centres(notation.cells)
    gaps = hint._gap_texts if hint else {}
    shapes = {}
    for name in centres:
        if name in board:
            shapes[name] = _tile(board[name])
        elif hint and name == hint.best:
            ring = _hexagon(RADIUS - 1, 'fill="none" stroke="#00a651" stroke-width="5"')
            shapes[name] = _tile(notation.tiles[notation.tile(hint.draw)]) + ring
        else:
            shapes[name] = _empty_cell(name, gaps.get(name))
    if hint:
        shapes[hint.best] = shapes.pop(hint.best)  # last, so that no neighbour covers its ring
    width = max(x for x, _ in centres.values()) + RADIUS + _MARGIN
    height = max(y for _, y in centres.values()) + APOTHEM + _MARGIN
    groups = "".join(
        f'<g transform="translate({centres[name][0]:.1f} {centres[name][1]:.1f})">'
        f"<title>{name}</title>{shape}</g>"
        for name, shape in shapes.items()
    )
    return width, height, groups


def _centres(cells: tuple[Cell, ...]) -> dict[str, Point]:
    """The ScrapYard goes to the right of the main board, level with its middle."""
    main = [cell for cell in cells if not cell.scrapyard]
    columns = max(cell.column for cell in main) + 1.8
    yard_rows = max((cell.half_row for cell in cells if cell.scrapyard), default=0)
    half_rows = (max(cell.half_row for cell in main) - yard_rows) / 2
    places = (
        centre(cell.column + columns * cell.scrapyard, cell.half_row + half_rows * cell.scrapyard)
        for cell in cells
    )
    return {
        cell.name: (x + _MARGIN, y + _MARGIN) for cell, (x, y) in zip(cells, places, strict=True)
    }


def _empty_cell(name: str, gap: str | None) -> str:
    shape = _hexagon(RADIUS, 'fill="#eef0f3" stroke="#b8bec8"')
    if gap is None:
        return shape + svg_text(0, 0, name, 12, FAINT)
    return shape + svg_text(0, -7, name, 12, FAINT) + svg_text(0, 9, gap, 11)


def _tile(tile: Tile) -> str:
    stripes, labels = [], []
    for number, (x, y) in zip(tile.numbers, STRIPE_ENDS, strict=True):
        stripes.append(
            f'<path d="M{x:.1f} {y:.1f}L{-x:.1f} {-y:.1f}" stroke="{NUMBER_COLOURS[number]}" '
            'stroke-width="13"/>'
        )
        labels.append(svg_text(0.68 * x, 0.68 * y, str(number), 10, bold=True))
    ground = _hexagon(RADIUS, 'fill="#252b3a" stroke="#fff"')
    return "".join([ground, *reversed(stripes), *labels, _symbol(tile.symbol), _badge(tile.bonus)])


def _symbol(symbol: str | None) -> str:
    if symbol is None:
        return ""
    sun = '<circle r="4" fill="#ffd23f" stroke="#ffd23f" stroke-width="4" stroke-dasharray="1.4"/>'
    moon = '<circle r="5.5" fill="#e8ecff"/><circle cx="2.4" cy="-1" r="4.6" fill="#252b3a"/>'
    return '<circle r="8" fill="#252b3a"/>' + (sun if symbol == "sun" else moon)


def _badge(bonus: int) -> str:
    if not bonus:
        return ""
    plate = f'<rect x="-10" y="12" width="20" height="13" rx="6" fill="{_BONUS_FILLS[bonus]}"/>'
    return plate + svg_text(0, 18.5, str(bonus), 9, "#fff", bold=True)


def _hexagon(radius: float, style: str) -> str:
    return f'<polygon points="{corners(radius)}" {style}/>'
