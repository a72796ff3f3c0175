"""The names of tiles and cells, and their codes in the core."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NoReturn

from limitx._base.errors import NotationError, quoted
from limitx._families.tiles import _core
from limitx._model.game import Turn
from limitx._model.spelling import plain, words_in

DIRECTIONS = ("vertical", "rising", "falling")

# Of each number's stripe. 1 to 9 follow the printed tiles.
NUMBER_COLOURS = {
    1: "#afafaf",
    2: "#ffd7d7",
    3: "#ff5faf",
    4: "#5fafff",
    5: "#00afaf",
    6: "#ff5f5f",
    7: "#87d75f",
    8: "#ffaf00",
    9: "#ffff5f",
    10: "#af87ff",
    11: "#d7af87",
    12: "#afffff",
}

_SYMBOLS = {"sun": "sun|[\u2600\u263c\U0001f31e]", "moon": "moon|[\u263d\u263e\U0001f319]"}


@dataclass(frozen=True)
class Cell:
    """A cell and where to draw it, within the main board or within the ScrapYard."""

    name: str
    column: int  # from 0 at the left
    half_row: int  # from 0 at the top; the cell straight below is 2 further
    scrapyard: bool


@dataclass(frozen=True)
class Tile:
    """A tile of either tile game."""

    name: str
    numbers: tuple[int, int, int]  # vertical, rising, falling
    symbol: str | None  # "sun" or "moon"; None in Take It Easy
    bonus: int  # 80 for gold, 40 for silver, else 0


class _Placements(dict[tuple[str, str], tuple[int, int, Turn]]):
    """The codes and the turn for a tile and a cell in the standard spelling, made on first use."""

    def __init__(self, tile_codes: dict[str, int], cell_codes: dict[str, int]) -> None:
        self._tile_codes, self._cell_codes = tile_codes, cell_codes

    def __missing__(self, names: tuple[str, str]) -> tuple[int, int, Turn]:
        if not isinstance(names, tuple):
            raise KeyError(names)
        tile, cell = names
        self[names] = self._tile_codes[tile], self._cell_codes[cell], Turn(str(tile), str(cell))
        return self[names]


class Notation:
    """The tables of one game. The standard spellings cost one look-up."""

    def __init__(self, game: str, book: bytes) -> None:
        self.game = game
        self.rules = _core.Rules(book)
        self.cells = tuple(Cell(*cell) for cell in self.rules.cells)
        self.tiles = {
            code: Tile("-".join(map(str, tile.numbers)), *tile)
            for code, tile in sorted(self.rules.tiles.items())
        }
        self.cell_names = tuple(cell.name for cell in self.cells)
        self.tile_names = {code: tile.name for code, tile in self.tiles.items()}
        self.cell_codes = {name: code for code, name in enumerate(self.cell_names)}
        self.tile_codes = {name: code for code, name in self.tile_names.items()}
        self.placements = _Placements(self.tile_codes, self.cell_codes)

    def cell(self, written: object) -> int:
        if isinstance(written, str):
            code = self.cell_codes.get(written)
            if code is None:
                code = self.cell_codes.get("".join(words_in(written)).upper())
            if code is not None:
                return code
        raise NotationError(f"there is no cell {quoted(written)}; the cells are {self._ranges()}")

    def tile(self, written: object) -> int:
        if isinstance(written, str) and (code := self.tile_codes.get(written)) is not None:
            return code
        words, symbol = _words(written)
        code = self._spelt(written, words)
        tile = self.tiles[code]
        if symbol not in (None, tile.symbol):
            shown = f"a {tile.symbol}, not a {symbol}" if tile.symbol else "no sun or moon"
            raise NotationError(f"{quoted(written)} is not a tile: {tile.name} shows {shown}")
        return code

    def numbers_of(self, written: object) -> tuple[int, int, int]:
        """Of a tile in any box, so whatever symbol it is called by."""
        return self.tiles[self._spelt(written, _words(written)[0])].numbers

    @cached_property
    def spellings(self) -> dict[tuple[str, ...], int]:
        """The numbers in any order, apart or run together; no two tiles share a spelling."""
        return {
            spelling: code
            for code, tile in self.tiles.items()
            for order in permutations(map(str, tile.numbers))
            for spelling in (order, ("".join(order),))
        }

    def _spelt(self, written: object, words: tuple[str, ...]) -> int:
        code = self.spellings.get(words)
        return self._refuse_tile(written, words) if code is None else code

    def _refuse_tile(self, written: object, words: tuple[str, ...]) -> NoReturn:
        if len(words) != len(DIRECTIONS) or not all(word.isdecimal() for word in words):
            example = self.tiles[max(self.tiles)].name
            raise NotationError(
                f"{quoted(written)} is not a tile; write 3 numbers, as in {example}"
            )
        choices = (
            [str(number) for number in sorted({tile.numbers[way] for tile in self.tiles.values()})]
            for way in range(len(DIRECTIONS))
        )
        missing = " and ".join(
            f"a {direction} number ({', '.join(numbers)})"
            for direction, numbers in zip(DIRECTIONS, choices, strict=True)
            if not set(numbers) & set(words)
        )
        raise NotationError(f"{self.game} has no tile {quoted(written)}: it lacks {missing}")

    def _ranges(self) -> str:
        columns: dict[str, list[str]] = {}
        for name in sorted(self.cell_names):
            columns.setdefault(name[0], []).append(name)
        return ", ".join(f"{names[0]}-{names[-1]}" for names in columns.values())


def _words(written: object) -> tuple[tuple[str, ...], str | None]:
    """The numbers, with whatever else was written, and the symbol if one was named."""
    if hasattr(written, "tolist"):  # from NumPy
        written = written.tolist()
    parts = written if isinstance(written, (list, tuple)) else [written]
    if not all(
        isinstance(part, str) or (type(part) is int and 0 <= part < 10**6) for part in parts
    ):
        return (), None
    text = re.sub(r"(?<=\d) ?x ?(?=\d)|\ufe0f", " ", plain(" ".join(map(str, parts))))
    symbol = next((name for name, signs in _SYMBOLS.items() if re.search(signs, text)), None)
    if symbol:
        text = re.sub(_SYMBOLS[symbol], " ", text, count=1)
    return tuple(word.lstrip("0") or word for word in words_in(text)), symbol
