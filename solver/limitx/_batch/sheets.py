"""Requests in CSV, as a spreadsheet saves it. Each row becomes the JSON line that it stands for."""

import csv
import json
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, takewhile
from typing import NamedTuple

from limitx._base.errors import FileError
from limitx._base.lines import Line
from limitx._batch.columns import column_name, request_in
from limitx._model.spelling import plain

_MOST_TITLE_LINES = 10
_MOST_LINES_IN_A_ROW = 200
_DELIMITERS = ",;\t|"
_LIKE_A_DRAW = re.compile(r"(\D?\d){3,8}\D?")
_STRAY_QUOTE = (
    "a quote opens in this row and is never closed; double a quote that is part of a text"
)


class Unreadable(str):
    """The message for a row that stands for no request."""


class _Heading(NamedTuple):
    delimiter: str
    names: list[str]

    def fields(self, text: str, *, strict: bool = False) -> list[str] | None:
        """None if a quote is still open, as the reader shows by asking for another line."""
        lines = [text, '"']
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=strict)
        fields = next(reader)
        return None if reader.line_num > 1 else [field.strip() for field in fields]

    def fits(self, text: str) -> bool:
        """Whether a line is by all signs a row of its own."""
        with suppress(csv.Error):
            fields = None if text.count('"') % 2 else self.fields(text, strict=True)
            if fields and len(fields) == len(self.names):
                draw = fields[self.names.index("draw")]
                return bool(_LIKE_A_DRAW.fullmatch(draw))
        return False


def as_requests(blocks: Iterator[list[Line]]) -> Iterator[list[Line]]:
    """The lines as they are, unless a heading with a column "draw" comes before any JSON."""
    first = next(filter(None, blocks), [])
    top = takewhile(lambda line: not line[1].lstrip().startswith("{"), first[:_MOST_TITLE_LINES])
    for place, (_, text) in enumerate(top):
        if heading := _heading(text):
            above = (number for number, title in first[:place] if heading.fits(title))
            yield [(number, Unreadable("this row stands above the heading")) for number in above]
            sheet = _Sheet(heading)
            yield from map(sheet.read, chain([first[place + 1 :]], blocks))
            yield sheet.finish()
            return
    yield from chain([first], blocks)


def _heading(text: str) -> _Heading | None:
    headings = []
    for delimiter in _DELIMITERS if "draw" in plain(text) else ():
        with suppress(csv.Error):
            written = _Heading(delimiter, []).fields(text.removeprefix("\ufeff")) or []
            names = list(map(column_name, written))
            if "draw" in names and not any(map(_LIKE_A_DRAW.fullmatch, written)):
                headings.append(_Heading(delimiter, names))
    return max(headings, key=lambda heading: len(heading.names), default=None)


class _Sheet:
    """A quote that proves stray costs its own row alone: the lines after it are read again."""

    def __init__(self, heading: _Heading) -> None:
        self._heading = heading  # the latest, as files may have been joined
        self._begun: list[Line] = []  # of a row that stops between quotes

    def read(self, block: list[Line]) -> list[Line]:
        requests: list[Line] = []
        waiting = deque(block)
        while waiting:
            self._begun.append(waiting.popleft())
            try:
                fields = self._fields()
            except csv.Error as error:
                requests.append(
                    (self._begun[0][0], Unreadable(_STRAY_QUOTE if self._begun[1:] else error))
                )
                waiting.extendleft(self._begun[:0:-1])
                fields = []
            if fields is not None:
                requests += self._row(*self._begun[0], fields)
                self._begun = []
        return requests

    def finish(self) -> list[Line]:
        requests: list[Line] = []
        while self._begun:
            (number, _), *rest = self._begun
            self._begun = []
            requests += [(number, Unreadable(_STRAY_QUOTE)), *self.read(rest)]
        return requests

    def _fields(self) -> list[str] | None:
        first, *later = (text for _, text in self._begun)
        if later and (len(later) >= _MOST_LINES_IN_A_ROW or self._heading.fits(later[-1])):
            raise csv.Error
        return self._heading.fields("\n".join([first, *later]), strict=bool(later))

    def _row(self, number: int, text: str, fields: list[str]) -> list[Line]:
        if not any(fields):
            return []
        if heading := _heading(text):
            self._heading = heading
            return []
        try:
            return [
                (number, json.dumps(request_in(self._heading.names, fields), ensure_ascii=False))
            ]
        except FileError as error:
            return [(number, Unreadable(error))]
