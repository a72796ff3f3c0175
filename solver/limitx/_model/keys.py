"""The keys of a game file: the known ones in any spelling, labels, and refusing all others."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from limitx._base.errors import FileError, quoted
from limitx._model.spelling import folded

_LABELS = ("comment", "title", "name", "date")
_SET_ASIDE = ("_", "$")
_LONGEST_KEY = 40  # characters that are compared


def standard_keys(data: Mapping[Any, Any], known: tuple[str, ...]) -> Mapping[Any, Any]:
    """`data`, with each key that spells one of `known` renamed to it."""
    if all(key in known for key in data):
        return data
    spellings = _spellings(known)
    renamed: dict[Any, Any] = {}
    for written, value in data.items():
        # A mark in front, as in "_moves" or "#board", is meant to make it another key.
        marked = not isinstance(written, str) or written.startswith((*_SET_ASIDE, "#", "/"))
        key = written if marked else spellings.get(_short_name(written), written)
        if key in renamed and renamed[key] != value:
            raise FileError(f"the key {quoted(key)} is given twice, in different spellings")
        renamed[key] = value
    return renamed


def is_label(key: object) -> bool:
    return isinstance(key, str) and (key.startswith(_SET_ASIDE) or _short_name(key) in _LABELS)


def names_a_cell(key: object) -> bool:
    """By its form alone, so that a cell of another game is refused as a cell."""
    return not is_label(key) and bool(re.fullmatch(r"[a-z][0-9]{1,2}", _short_name(key)))


def labels_in(data: Mapping[Any, Any], known: tuple[str, ...]) -> dict[str, Any]:
    """Refuses any key that is neither known nor a label."""
    labels = {key: value for key, value in data.items() if key not in known}
    for key in labels:
        if not is_label(key):
            raise unknown(key, known, "key")
    return labels


def unknown(key: object, known: tuple[str, ...], noun: str) -> FileError:
    from difflib import get_close_matches

    (nearest,) = get_close_matches(_short_name(key), known, n=1, cutoff=0)
    return FileError(
        f"unknown {noun} {quoted(key)}; the nearest known one is {nearest!r}. "
        "To keep it as a label, put _ before its name"
    )


def _short_name(key: object) -> str:
    return _folded(key[:_LONGEST_KEY]) if isinstance(key, str) else ""


# These are cached because the lines of a batch tend to have the same keys.
_folded = lru_cache(maxsize=256)(folded)


@lru_cache
def _spellings(known: tuple[str, ...]) -> dict[str, str]:
    return {folded(key): key for key in known}
