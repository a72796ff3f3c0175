"""The text of a deals file, as a program writes it or a spreadsheet saves it."""

import csv
import os
import re
from collections.abc import Generator, Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from limitx._base.errors import FileError
from limitx._base.files import FilePath, file_errors
from limitx._base.lines import Line, stream_lines
from limitx._model.spelling import SEPARATORS, plain, without_dates

MAX_DEALS_BYTES = 256 << 20
MAX_LINE_LENGTH = 1 << 16  # characters, before any comment

_HIGHEST_STRIPE = 12
_MOST_TITLE_LINES = 10
_FEWEST_COLUMNS = 10  # of a heading whose words we do not know
_HEADING_WORD = r"(?:tiles?|draws?|deals?|games?|turns?|moves?|order|id|no|nr|number)"

_TILE = re.compile(r"\d{1,4}([^\w,;\t]{1,3})\d\d?\1\d{1,4}|\d{3}")
_STANDARD = re.compile(r"(?:\d\d?-\d\d?-\d\d?(?: +|\Z))+")
_GAPS = re.compile(r"[\s,;|\"'\[\]()\u2018-\u201e\u3001]+")
_NUMBER = re.compile(r"\d+")
_FIRST_FIELD = re.compile(r"[^\d,;:\t]*+(\d*+)[^\d,;:\t]*+[,;:\t]")


class _Columns(NamedTuple):
    """What a heading such as "id,tile 1,tile 2,score" says about the rows below it."""

    delimiter: str
    width: int
    tiles: list[int]  # the places of the numbered columns, in the order of their numbers


def read_deals(path: FilePath) -> Generator[Line, None, None]:
    """The text of each deal, without the headings above it and the other columns beside it."""
    lines = _lines(path)
    top = list(islice(lines, _MOST_TITLE_LINES))
    headings = _headings([text for _, text in top])
    columns = next(filter(None, map(_numbered_columns, reversed(headings))), None)
    labelled = None
    for number, text in chain(top, lines):
        if text in headings:  # at the top, and again where two files were joined
            continue
        if columns:
            fields = next(csv.reader([text], delimiter=columns.delimiter))
            # A row that does not fit its heading is read as if there were none.
            if len(fields) > max(columns.tiles) and not any(fields[columns.width :]):
                yield number, " ".join(fields[place] for place in columns.tiles)
                continue
        if labelled is None:
            labelled = _has_label(text)
        label = _FIRST_FIELD.match(text) if labelled else None
        yield number, text[label.end() :] if label else text


def split_deal(text: str) -> list[str]:
    """The tiles as written. A mark may stand both between tiles and within them, so we count."""
    if _STANDARD.fullmatch(text):
        return text.split()
    tiles: list[str] = []
    numbers = 0  # in the last tile
    for word in _GAPS.split(without_dates(plain(text))):
        found = _NUMBER.findall(word)
        if not word or re.fullmatch(SEPARATORS, word):
            continue
        count = 3 if len(found) == 1 and len(found[0].lstrip("0")) > 2 else len(found)
        if tiles and numbers < 3 and numbers + count <= 3:
            tiles[-1] += f" {word}"
            numbers += count
        else:
            tiles.append(word)
            numbers = count
    return tiles


def _lines(path: FilePath) -> Iterator[Line]:
    """The lines that hold more than a comment or empty cells."""
    with file_errors(path, "read"), open(os.fspath(path), "rb") as file:
        if os.fstat(file.fileno()).st_size > MAX_DEALS_BYTES:
            raise FileError(f"{path}: it is larger than the limit of {MAX_DEALS_BYTES >> 20} MB")
        blocks = stream_lines(file, path, MAX_LINE_LENGTH, MAX_DEALS_BYTES)  # a pipe has no size
        for number, line in chain.from_iterable(blocks):
            if len(line) > MAX_LINE_LENGTH and "#" not in line:
                raise FileError(f"{path}: line {number} is too long to be a deal")
            # A byte order mark begins a file that was joined on, even after an unfinished line.
            for part in line.replace("\ufeff", "\n").splitlines():
                text = part.partition("#")[0].strip(" \x1a")
                if "\0" in text or re.search(r"[\udc80-\udcff]", text):
                    raise FileError(
                        f"{path}: line {number}: not Unicode text; save it as CSV or text, in UTF-8"
                    )
                if text and not _GAPS.fullmatch(text):
                    yield number, text


def _headings(top: list[str]) -> list[str]:
    """The lines above the first deal, if one of them shows that they are a table's heading."""
    above = list(takewhile(lambda text: not _holds_tiles(text), top))
    return above if len(above) < _MOST_TITLE_LINES and any(map(_is_heading, above)) else []


def _numbered_columns(heading: str) -> _Columns | None:
    delimiter = max(",;\t", key=heading.count)
    names = next(csv.reader([plain(heading)], delimiter=delimiter))
    found = [re.fullmatch(r"(\D*)(\d{1,2})\D*", name.strip()) for name in names]
    numbered = sorted((int(each[2]), place) for place, each in enumerate(found) if each)
    if len(numbered) < _FEWEST_COLUMNS or len({each[1] for each in found if each}) > 1:
        return None
    return _Columns(delimiter, len(names), [place for _, place in numbered])


def _holds_tiles(text: str) -> bool:
    """A title may hold a date, and a heading numbers its columns one after another."""
    numbers = [each.lstrip("0") or "0" for each in _NUMBER.findall(text)]
    counting = [str(each) for each in range(len(numbers) + 1)]
    if len(numbers) > _HIGHEST_STRIPE and numbers in (counting[:-1], counting[1:]):
        return False
    letters = len(re.findall(r"[^\W\d]", text))
    return len(_TILE.findall(text)) > 2 or letters < len(numbers)


def _is_heading(text: str) -> bool:
    text = plain(text)
    return (
        (len(re.findall(r"[,;\t]", text)) >= _FEWEST_COLUMNS and not _TILE.search(text))
        or re.fullmatch(r'"?sep=.?"?', text) is not None
        or not (_TILE.search(text) or re.sub(rf"{_HEADING_WORD}|[\W\d_]", "", text))
    )


def _has_label(text: str) -> bool:
    """Whether a field that is no tile comes before one that is."""
    text = plain(text)
    label = _FIRST_FIELD.match(text)
    tile = label and _TILE.match(text[label.end() :].lstrip(" \"'["))
    if not label or not tile:
        return False
    # 123 is a tile too, unless it is a column of its own beside tiles that are written apart.
    return len(label[1].lstrip("0")) <= 2 or bool(tile[1] and re.match(r"\d+[,;]\S", text))
