r"""A canvas of styled characters, and hexagons on it.

A hexagon has three rows of text inside, and room for a badge on its lower edge:

      ____
     / 12 \
    /  *   \
    \11  10/
     \_80_/
"""

from itertools import groupby
from typing import Any

import click

COLUMN_STEP = 6  # characters from one column of hexagons to the next
HALF_ROW_STEP = 2  # lines from a hexagon to its neighbour in the next column

Style = dict[str, Any]  # the keyword arguments of click.style

_OUTLINE = [
    (2, 0, "____"),
    *[(1, 1, "/"), (6, 1, "\\")],
    *[(0, 2, "/"), (7, 2, "\\")],
    *[(0, 3, "\\"), (7, 3, "/")],
    (1, 4, "\\____/"),
]


class Canvas:
    def __init__(self) -> None:
        self._rows: dict[int, dict[int, tuple[str, Style]]] = {}

    def write(self, x: int, y: int, text: str, style: Style | None = None) -> None:
        row = self._rows.setdefault(y, {})
        for offset, character in enumerate(text):
            row[x + offset] = (character, style or {})

    def outline(self, x: int, y: int, style: Style) -> None:
        """A hexagon whose bounding box begins at (x, y)."""
        for dx, dy, text in _OUTLINE:
            self.write(x + dx, y + dy, text, style)

    def lines(self) -> list[str]:
        return [self._line(self._rows.get(y, {})) for y in range(max(self._rows) + 1)]

    @staticmethod
    def _line(row: dict[int, tuple[str, Style]]) -> str:
        blank: tuple[str, Style] = (" ", {})
        cells = [row.get(x, blank) for x in range(max(row, default=-1) + 1)]
        runs = (
            ("".join(character for character, _ in run), style)
            for style, run in groupby(cells, key=lambda cell: cell[1])
        )
        return "".join(
            click.style(text, **style) if style else text for text, style in runs
        ).rstrip()
