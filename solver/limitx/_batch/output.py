"""The answers of a batch as lines of JSON or CSV."""

import json
from typing import Any, NamedTuple

import msgspec

from limitx._analysis.why.explain import Why
from limitx._render.rows import csv_line, heading_line
from limitx._search.hints import Evaluation, Hint

_CSV_COLUMNS = ("id", "line", "game", "draw", "best", "value", "exact", "error", "warnings")
_MOST_CSV_MOVES = 49  # no position has more

_encode = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode


class Answer(NamedTuple):
    id: Any
    line: int
    result: Hint | Evaluation | str  # or an error's message
    top: int | None = None  # the request's own
    why: Why | None = None


def csv_heading(top: int | None) -> bytes:
    further = (f"move_{place},value_{place}" for place in range(2, _csv_moves(top) + 1))
    return heading_line([*_CSV_COLUMNS, *further])


def json_line(answer: Answer, top: int | None) -> bytes:
    """msgspec is far quicker with floats, but only `json` writes every id and message."""
    identity, line, result, own_top, why = answer
    try:
        head = f'{{"id":{_encode(identity)},'
    except ValueError:  # Python writes NaN for a missing id, but JSON has no such number
        head = '{"id":null,'
    if isinstance(result, str):
        return f'{head}"line":{line},"error":{_encode(result)}}}\n'.encode()
    data = (why or result).to_dict(own_top or top) if isinstance(result, Hint) else result.to_dict()
    data["finished"] = result.game.finished
    return head.encode() + msgspec.json.encode(data)[1:] + b"\n"


def _csv_moves(top: int | None) -> int:
    return min(top or 1, _MOST_CSV_MOVES)


def csv_row(answer: Answer, top: int | None) -> bytes:
    result, listed = answer.result, _csv_moves(top)
    cells = [answer.id, answer.line]
    if isinstance(result, str):
        cells += ["", "", "", "", "", result]
    else:
        turn = (result.draw, result.best) if isinstance(result, Hint) else ("", "")
        cells += [result.game.name, *turn, result.value, str(result.exact).lower(), ""]
    cells.append("the game is over" * (not isinstance(result, str) and result.game.finished))
    if isinstance(result, Hint):
        cells += [cell for entry in result._ranking[1 : answer.top or listed] for cell in entry[:2]]
    return csv_line(cells + [""] * (len(_CSV_COLUMNS) + 2 * (listed - 1) - len(cells)))
