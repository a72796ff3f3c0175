"""Rows of CSV in which users' text stays text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r\n]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_DIRECTION = re.compile(r"[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")  # these reorder a line


def heading_line(columns: Iterable[str]) -> bytes:
    return ",".join(columns).encode() + b"\r\n"


def csv_line(cells: Iterable[Any]) -> bytes:
    row = io.StringIO()
    # All text is quoted, or a spreadsheet that splits at semicolons could find a formula inside.
    csv.writer(row, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_cell, cells))
    return row.getvalue().encode(errors="backslashreplace")


def csv_lines(rows: Iterable[Mapping[str, Any]]) -> Iterator[bytes]:
    """A heading and the rows, which all have the same keys."""
    for number, row in enumerate(rows):
        yield (b"" if number else heading_line(row)) + csv_line(row.values())


def _cell(value: Any) -> Any:
    """Such that neither a spreadsheet nor a terminal acts on it."""
    if value is None or type(value) in (int, float):
        return value
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    text = _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)
    text = _DIRECTION.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return "'" + text if _FORMULA.match(text) else text
