"""What a worker does with the requests of a batch: it parses, searches and formats them."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from time import perf_counter
from typing import Any, NamedTuple

import orjson

from limitx._engine import engine_for
from limitx._errors import FileError, LimitxError, OptionError, quoted
from limitx._game import Game, Warn
from limitx._gamefile import game_in, parse_json
from limitx._hint import Evaluation, Hint
from limitx._limits import Limits
from limitx._ordered import Allowance, Done
from limitx._requests import Line
from limitx._resume import receipt

# Requests are parsed, searched and written a group at a time. Done one by one, the network and the
# interpreter would keep pushing each other out of the CPU's cache.
_GROUP = 64

_REQUEST_KEYS = ("draw", "id")
_CSV_COLUMNS = ("id", "line", "game", "draw", "best", "value", "exact", "error")
_MOST_CSV_MOVES = 49  # no position has more
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r\n]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")

_encode = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode


class Settings(NamedTuple):
    limits: Limits  # its threads and cache are those of all the machine's workers together
    network_game: str | None  # the game that the user's own network plays
    top: int | None = None
    csv: bool = False


class _Question(NamedTuple):
    id: Any
    line: int
    asked: tuple[Game, str | None] | str  # a game and a draw, or an error's message
    warnings: list[str]


class Answer(NamedTuple):
    id: Any
    line: int
    result: Hint | Evaluation | str  # or an error's message
    warnings: list[str]


class Written(NamedTuple):
    """The answers to one chunk, ready for the output."""

    text: bytes
    receipts: bytes
    answers: int
    failed: int
    warnings: dict[str, int]  # the first line of each message


class Row(NamedTuple):
    """One answer, ready for the arrays."""

    id: Any
    error: str | None
    value: float
    exact: bool
    moves: list[str]  # best first
    values: list[float]


def write_answers(
    network: str | None, settings: Settings, lines: Sequence[Line], allowance: Allowance
) -> Done[Written]:
    started = perf_counter()
    texts, receipts, failed = [], [], 0
    warnings: dict[str, int] = {}
    spell = _csv_row if settings.csv else _json_line
    answers = _answers(network, settings, lines, allowance)
    for answer, line in zip(answers, lines, strict=False):
        text = spell(answer, settings.top)
        failure = isinstance(answer.result, str)
        texts.append(text)
        receipts.append(receipt(line, text, failure))
        failed += failure
        for message in answer.warnings:
            warnings.setdefault(message, answer.line)
    written = Written(b"".join(texts), b"".join(receipts), len(texts), failed, warnings)
    return Done(written, len(texts), perf_counter() - started)


def list_answers(
    network: str | None,
    settings: Settings,
    requests: Sequence[tuple[int, Any]],
    allowance: Allowance,
) -> Done[tuple[list[Row], dict[str, int]]]:
    started = perf_counter()
    rows = []
    warnings: dict[str, int] = {}
    for identity, line, result, messages in _answers(network, settings, requests, allowance):
        if isinstance(result, str):
            rows.append(Row(identity, result, float("nan"), False, [], []))
        else:
            ranking = result._ranking if isinstance(result, Hint) else []
            moves, values = [entry[0] for entry in ranking], [entry[1] for entry in ranking]
            rows.append(Row(identity, None, result.value, result.exact, moves, values))
        for message in messages:
            warnings.setdefault(message, line)
    return Done((rows, warnings), len(rows), perf_counter() - started)


def csv_heading(top: int | None) -> bytes:
    further = (f"move_{place},value_{place}" for place in range(2, _csv_moves(top) + 1))
    return ",".join([*_CSV_COLUMNS, *further]).encode() + b"\r\n"


def _answers(
    network: str | None,
    settings: Settings,
    requests: Sequence[tuple[int, Any]],
    allowance: Allowance,
) -> Iterator[Answer]:
    limits = settings.limits if allowance.alone else settings.limits.share(settings.limits.threads)
    engine_of = cache(partial(engine_for, network=network))

    def search(game: Game, draw: str | None) -> Hint | Evaluation:
        if settings.network_game not in (None, game.name):
            raise OptionError(f"the network plays {settings.network_game}, not {game.name}")
        engine, started = engine_of(game.name), perf_counter()
        if draw is None:
            return Evaluation(game, *engine.value(game, limits), perf_counter() - started)
        moves, nodes = engine.rank(game, draw, limits)
        return Hint(game, draw, nodes, perf_counter() - started, moves)

    deadline = perf_counter() + allowance.seconds
    for first in range(0, len(requests), _GROUP):
        questions = [_question(*request) for request in requests[first : first + _GROUP]]
        answers = []
        for identity, line, asked, warnings in questions:
            result: Hint | Evaluation | str
            try:
                result = asked if isinstance(asked, str) else search(*asked)
            except LimitxError as error:
                result = str(error)
            answers.append(Answer(identity, line, result, warnings))
            if perf_counter() > deadline:
                yield from answers
                return
        yield from answers


def _question(line: int, request: Any) -> _Question:
    identity = None
    warnings: list[str] = []
    try:
        if isinstance(request, (str, bytes)):
            request = _parse(request)
        if isinstance(request, (dict, Mapping)):
            identity = request.get("id")
        return _Question(identity, line, _position(request, warnings.append), warnings)
    except LimitxError as error:
        return _Question(identity, line, str(error), warnings)


def _parse(text: str | bytes) -> Any:
    try:
        return parse_json(
            text if isinstance(text, bytes) else text.encode(errors="surrogateescape")
        )
    except UnicodeEncodeError:
        raise FileError("this is not Unicode text") from None
    except FileError as error:
        raise FileError(str(error).removeprefix("line 1, ")) from None


def _position(request: Any, warn: Warn) -> tuple[Game, str | None]:
    if isinstance(request, (tuple, list)) and len(request) == 2 and isinstance(request[0], Game):
        game, draw = request
    elif isinstance(request, (dict, Mapping)):
        game = game_in(request, warn, _REQUEST_KEYS)
        if "draw" not in request:
            raise FileError('"draw" is missing; give one, or null for the value of the position')
        draw = request["draw"]
    else:
        raise FileError(
            f'a request is an object such as {{"draw": "1-2-3"}}, not {quoted(request)}'
        )
    return game, None if draw is None else game.check_draw(draw)


def _json_line(answer: Answer, top: int | None) -> bytes:
    """orjson is far quicker with floats, but only `json` writes every id and message."""
    identity, line, result, warnings = answer
    try:
        head = f'{{"id":{_encode(identity)},'
    except ValueError:  # Python writes NaN for a missing id, but JSON has no such number
        head = '{"id":null,'
    if warnings:
        head += f'"warnings":{_encode(warnings)},'
    if isinstance(result, str):
        return f'{head}"line":{line},"error":{_encode(result)}}}\n'.encode()
    data = result.to_dict(top) if isinstance(result, Hint) else result.to_dict()
    return head.encode() + orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE)[1:]


def _csv_moves(top: int | None) -> int:
    return min(top or 1, _MOST_CSV_MOVES)


def _csv_row(answer: Answer, top: int | None) -> bytes:
    result, listed = answer.result, _csv_moves(top)
    cells = [_csv_cell(answer.id), answer.line]
    if isinstance(result, str):
        cells += ["", "", "", "", "", _csv_cell(result)]
    else:
        turn = (result.draw, result.best) if isinstance(result, Hint) else ("", "")
        cells += [result.game.name, *turn, result.value, str(result.exact).lower(), ""]
    if isinstance(result, Hint):
        cells += [cell for entry in result._ranking[1:listed] for cell in entry[:2]]
    cells += [""] * (len(_CSV_COLUMNS) + 2 * (listed - 1) - len(cells))
    row = io.StringIO()
    # All text is quoted, or a spreadsheet that splits at semicolons could find a formula inside.
    csv.writer(row, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return row.getvalue().encode(errors="backslashreplace")


def _csv_cell(value: Any) -> Any:
    """A user's value, such that neither a spreadsheet nor a terminal acts on it."""
    if value is None or type(value) in (int, float):
        return value
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    text = _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)
    return "'" + text if _FORMULA.match(text) else text
