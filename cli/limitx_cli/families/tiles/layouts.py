"""Where the page draws the hexagons of a tile game."""

from collections.abc import Sequence
from typing import TypedDict

import limitx
from limitx._render import hexagons

# Columns and half rows from the main board's top left to the ScrapYard's. Each tucks it against
# the lower right edge, for a frame that is tall, middling or square.
_SCRAPYARD_PLACES = ((4.2, 12.45), (5.2, 11.35), (6.2, 10.3))


class Layout(TypedDict):
    centres: list[tuple[float, float]]
    size: tuple[int, int]


class Shapes(TypedDict):
    radius: float
    apothem: float
    corners: str
    stripe_ends: list[tuple[float, float]]
    main: tuple[int, int]  # the size without the ScrapYard
    layouts: list[Layout]


def shapes(cells: Sequence[limitx.Cell]) -> Shapes:
    """A hexagon's measures, and the layouts from which the page picks the one that fits best."""
    has_yard = any(cell.scrapyard for cell in cells)
    return {
        "radius": hexagons.RADIUS,
        "apothem": hexagons.APOTHEM,
        "corners": hexagons.corners(),
        "stripe_ends": list(hexagons.STRIPE_ENDS),
        "main": _layout([cell for cell in cells if not cell.scrapyard], 0, 0)["size"],
        "layouts": [
            _layout(cells, *place) for place in _SCRAPYARD_PLACES[: None if has_yard else 1]
        ],
    }


def _layout(cells: Sequence[limitx.Cell], columns: float, half_rows: float) -> Layout:
    centres = [
        hexagons.centre(
            cell.column + columns * cell.scrapyard, cell.half_row + half_rows * cell.scrapyard
        )
        for cell in cells
    ]
    width = max(x for x, _ in centres) + hexagons.RADIUS
    height = max(y for _, y in centres) + hexagons.APOTHEM
    return {
        "centres": [(round(x, 1), round(y, 1)) for x, y in centres],
        "size": (round(width), round(height)),
    }
