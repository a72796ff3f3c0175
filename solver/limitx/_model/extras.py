"""What a game file holds beside its position and its moves. A game carries it as it came."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from limitx._base.errors import FileError, located, quoted
from limitx._model.help import read_help
from limitx._model.keys import labels_in, standard_keys
from limitx._model.spelling import count_in

# The first format of a game file that holds each.
FORMATS = {"notes": 2, "started": 3, "practice": 3, "help": 3, "player": 3}
SEAT_LABELS = "players"  # among the extras: by seat, the labels in each entry of that key

_MAX_SEED_DIGITS = 20
_PRACTICE_KEYS = ("seed", "player", "opponent")


def extras_text(extras: Mapping[str, Any]) -> str:
    """JSON, which unlike its value is immutable; empty for none."""
    kept = {key: value for key, value in extras.items() if value is not None or key not in FORMATS}
    for key, read in ("started", _started), ("practice", read_practice), ("help", _help):
        if key in kept:
            kept[key] = read(kept[key])
    try:
        return json.dumps(kept, allow_nan=False) if kept else ""
    except (TypeError, ValueError, RecursionError) as error:
        raise FileError(f'"notes" and labels must be JSON values: {error}') from None


def with_extras(data: dict[str, Any], extras: dict[str, Any]) -> dict[str, Any]:
    """The contents of a game file, in the lowest format that holds them."""
    if labels := extras.pop(SEAT_LABELS, None):
        seats = data["players"] if isinstance(data["players"], list) else [{}] * data["players"]
        data["players"] = [seat | own for seat, own in zip(seats, labels, strict=True)]
    data["format"] = max([data["format"], *(FORMATS.get(key, 0) for key in extras)])
    return data | extras


def read_practice(given: object) -> dict[str, Any]:
    with located('"practice"'):
        if not isinstance(given, Mapping):
            raise FileError(f'it must look like {{"seed": "7"}}, not {quoted(given)}')
        practice = dict(standard_keys(given, _PRACTICE_KEYS))
        labels_in(practice, _PRACTICE_KEYS)
        seed = practice.get("seed")
        if isinstance(seed, int) and abs(seed) < 10**_MAX_SEED_DIGITS:
            seed = str(seed)  # as text, since JavaScript would round a large number
        if not (isinstance(seed, str) and seed.isdecimal() and len(seed) <= _MAX_SEED_DIGITS):
            raise FileError(f"a seed is a whole number of up to {_MAX_SEED_DIGITS} digits")
        if "player" in practice and not count_in(practice["player"]):
            raise FileError(f'"player" is a seat from 1, not {quoted(practice["player"])}')
        return practice | {"seed": str(int(seed))}


def _help(given: object) -> dict[str, Any]:
    return read_help(given).to_dict() or {}


def _started(given: Any) -> Any:
    try:
        datetime.fromisoformat(given)
    except (TypeError, ValueError):
        raise FileError(
            f'"started" must be a time such as "2026-12-30T19:05:00+01:00", not {quoted(given)}'
        ) from None
    return given
