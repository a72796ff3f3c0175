"""A row of CSV as the request that it stands for."""

import re
from typing import Any

from limitx._analysis.review_record import ROW_COLUMNS
from limitx._base.errors import FileError, located, quoted
from limitx._model.jsontext import parse_json
from limitx._model.keys import is_label, names_a_cell, standard_keys, unknown
from limitx._model.spelling import folded, plain, without_dates

_TEXTS = ("id", "game", "draw", "aim", "player", "to_move")
_OPTIONS = ("depth", "time", "exact", "top", "why")
_STRUCTURES = ("position", "board", "moves", "players", "rules", "match")
_KNOWN = (*_TEXTS, *_OPTIONS, *_STRUCTURES, "format", "notes", "started")
_SPELLINGS = {folded(key): key for key in _KNOWN}
_OF_A_REVIEW = {folded(name) for name in ("source", *ROW_COLUMNS)} - _SPELLINGS.keys()
_GAPS = ("NA", "NaN", "nan", "#N/A")  # how R, pandas and spreadsheets write an empty field
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def column_name(written: str) -> str:
    return (
        written.strip() if is_label(written) else _SPELLINGS.get(folded(written), written.strip())
    )


def request_in(names: list[str], fields: list[str]) -> dict[str, Any]:
    _check_length(names, fields)
    request: dict[str, Any] = {}
    for place, (name, text) in enumerate(zip(names, fields, strict=False)):
        is_gap = not text or (text in _GAPS and name not in ("id", "player"))
        is_row_number = place == 0 and not name and text.isdecimal()  # as pandas and R add them
        is_note = is_label(name) or ("position" in names and folded(name) in _OF_A_REVIEW)
        if is_gap or is_row_number or is_note:
            continue
        if not name:
            raise FileError(f"column {place + 1} holds {quoted(text)}, but has no heading")
        if name not in _KNOWN and not names_a_cell(name):
            raise unknown(name, _KNOWN, "column")
        with located(f"column {quoted(name)}"):
            if name in request:
                raise FileError("it is given twice")
            request[name] = _value(name, text)
    if not any(name in ("draw", "game", *_STRUCTURES) or names_a_cell(name) for name in request):
        raise FileError("this row has neither a draw nor a position")  # such as a row of totals
    return {"draw": None} | (_with_position(request) if "position" in request else request)


def _check_length(names: list[str], fields: list[str]) -> None:
    if any(fields[len(names) :]):
        raise FileError(
            f"this row has {len(fields)} fields, and the heading {len(names)}; "
            "put quotes around a field that holds commas"
        )
    if missing := next(filter(None, names[len(fields) :]), None):
        raise FileError(
            f"this row ends before the column {quoted(missing)}; give even the empty fields"
        )


def _with_position(request: dict[str, Any]) -> dict[str, Any]:
    position = request.pop("position")
    if not isinstance(position, dict):
        raise FileError("column 'position' must hold the JSON of a game file")
    position = dict(standard_keys(position, _KNOWN))
    if isinstance(request.get("player"), int) and "players" not in position:
        position.pop("player", None)  # the name of the one player, beside the number of the seat
    for name in request.keys() & position.keys():
        if request[name] != position[name]:
            raise FileError(f"the column {name!r} and the column 'position' both give {name!r}")
    return request | position


def _value(name: str, text: str) -> Any:
    if name in _STRUCTURES and text.startswith(("{", "[")):
        return parse_json(text.encode(errors="surrogateescape"), "field")
    if name == "board":
        pairs = _pairs(text, "A1=1-2-3; B2=9-7-8", r"(\w+)\s*[=:]([^=:]+)")
        if len(dict(pairs)) < len(pairs):
            raise FileError("a cell is given twice")
        return dict(pairs)
    if name == "moves":
        return _pairs(text, "1-2-3 A1; 9-7-8 B2", r"([^\s=:]+)[\s=:]+(\S+)")
    if name in ("exact", "why"):
        return _TRUTHS.get(plain(text), text)
    if name in ("depth", "time", "top", "format", "aim", "player", "players", "to_move"):
        # Some spreadsheets write a decimal comma, and pandas writes 2.0 in a column with gaps.
        if re.fullmatch(r"\d{1,9}([.,]\d{1,20})?([eE][+-]?\d\d?)?", text):
            number = float(text.replace(",", "."))
            return int(number) if number.is_integer() else number
        return text
    if name == "draw" or names_a_cell(name):
        return without_dates(text).removesuffix(".0")
    return text


def _pairs(text: str, example: str, pattern: str) -> list[tuple[str, str]]:
    entries = filter(None, map(str.strip, re.split(r"[;\n]|,? (?=[A-Za-z]\d ?[=:])", text)))
    found = [re.fullmatch(pattern, entry) for entry in entries]
    pairs = [(each[1], each[2]) for each in found if each]
    if len(pairs) < len(found):
        raise FileError(f"write it as in {example}, or in JSON, not as {quoted(text)}")
    return pairs
