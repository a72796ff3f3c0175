"""A tile game as a picture, for notebooks and reports."""

from math import cos, radians, sin, sqrt
from typing import TYPE_CHECKING

from limitx._tiles.notation import Cell, Tile

if TYPE_CHECKING:
    from limitx._hint import Hint
    from limitx._tiles.game import TileGame

_RADIUS = 32  # from a hexagon's centre to a corner
_APOTHEM = _RADIUS * sqrt(3) / 2
_MARGIN = 8
_STRIPE_ANGLES = (-90, 150, 30)  # towards the end that carries the number; y points down
_BONUS_FILLS = {80: "#c99700", 40: "#7d8794"}


def draw_game(game: "TileGame", hint: "Hint | None") -> str:
    centres = _centres(game.cells)
    board = game.board
    losses = {entry.move: entry.loss for entry in hint.moves} if hint else {}
    shapes = {}
    for name in centres:
        if name in board:
            shapes[name] = _tile(game, board[name])
        elif hint and name == hint.best:
            ring = _hexagon(_RADIUS - 1, 'fill="none" stroke="#00a651" stroke-width="5"')
            shapes[name] = _tile(game, game.tile(hint.draw)) + ring
        else:
            shapes[name] = _empty_cell(name, losses.get(name))
    if hint:
        shapes[hint.best] = shapes.pop(hint.best)  # last, so that no neighbour covers its ring
    width = max(x for x, _ in centres.values()) + _RADIUS + _MARGIN
    height = max(y for _, y in centres.values()) + _APOTHEM + _MARGIN + 24
    caption = f"Score {game.score().total}"
    if hint:
        caption = f"{hint.draw} goes on {hint.best}: expected score {hint.value:.1f}"
    groups = "".join(
        f'<g transform="translate({centres[name][0]:.1f} {centres[name][1]:.1f})">'
        f"<title>{name}</title>{shape}</g>"
        for name, shape in shapes.items()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'width="{width:.0f}" height="{height:.0f}" role="img" aria-label="{caption}" '
        'font-family="sans-serif" text-anchor="middle">'
        f'<rect width="100%" height="100%" rx="8" fill="#fff"/>{groups}'
        f"{_text(width / 2, height - 16, caption, 13)}</svg>"
    )


def _centres(cells: tuple[Cell, ...]) -> dict[str, tuple[float, float]]:
    """The ScrapYard goes to the right of the main board, level with its middle."""
    main = [cell for cell in cells if not cell.scrapyard]
    columns = max(cell.column for cell in main) + 1.8
    yard_rows = max((cell.half_row for cell in cells if cell.scrapyard), default=0)
    half_rows = (max(cell.half_row for cell in main) - yard_rows) / 2
    return {
        cell.name: (
            _MARGIN + _RADIUS + 1.5 * _RADIUS * (cell.column + columns * cell.scrapyard),
            _MARGIN + _APOTHEM * (1 + cell.half_row + half_rows * cell.scrapyard),
        )
        for cell in cells
    }


def _empty_cell(name: str, loss: float | None) -> str:
    shape = _hexagon(_RADIUS, 'fill="#eef0f3" stroke="#b8bec8"')
    if loss is None:
        return shape + _text(0, 0, name, 12, "#59616e")
    return shape + _text(0, -7, name, 12, "#59616e") + _text(0, 9, f"-{loss:.1f}", 11)


def _tile(game: "TileGame", tile: Tile) -> str:
    stripes, labels = [], []
    for number, angle in zip(tile.numbers, _STRIPE_ANGLES, strict=True):
        x, y = _APOTHEM * cos(radians(angle)), _APOTHEM * sin(radians(angle))
        stripes.append(
            f'<path d="M{x:.1f} {y:.1f}L{-x:.1f} {-y:.1f}" stroke="{game.COLOURS[number]}" '
            'stroke-width="13"/>'
        )
        labels.append(_text(0.68 * x, 0.68 * y, str(number), 10, bold=True))
    ground = _hexagon(_RADIUS, 'fill="#252b3a" stroke="#fff"')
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
    return plate + _text(0, 18.5, str(bonus), 9, "#fff", bold=True)


def _hexagon(radius: float, style: str) -> str:
    corners = (radians(angle) for angle in range(0, 360, 60))
    points = " ".join(f"{radius * cos(a):.1f},{radius * sin(a):.1f}" for a in corners)
    return f'<polygon points="{points}" {style}/>'


def _text(x: float, y: float, text: str, size: int, fill: str = "#111", bold: bool = False) -> str:
    weight = ' font-weight="bold"' if bold else ""
    place = f'x="{x:.1f}" y="{y + 0.35 * size:.1f}"'
    return f'<text {place} font-size="{size}" fill="{fill}"{weight}>{text}</text>'
