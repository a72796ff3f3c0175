"""What a worker does with the requests of a batch: it parses, searches and formats them."""

from collections.abc import Iterator, Mapping, Sequence
from time import perf_counter
from typing import Any, NamedTuple

from limitx._analysis.why.explain import explain_moves
from limitx._base.errors import FileError, LimitxError, OptionError, quoted
from limitx._batch.input import Line
from limitx._batch.output import Answer, csv_row, json_line
from limitx._batch.resume import receipt
from limitx._batch.sheets import Unreadable
from limitx._model.aims import Aim
from limitx._model.game import Game
from limitx._model.gamefile import GAME_KEYS, game_in
from limitx._model.jsontext import parse_json
from limitx._model.keys import standard_keys
from limitx._model.options import SearchOptions, move_count
from limitx._model.spelling import count_in
from limitx._parallel.chunks import Allowance, Done
from limitx._search.hints import Hint, rank_moves, value_position

# Requests are parsed, searched and written a group at a time. Done one by one, the network and the
# interpreter would keep pushing each other out of the CPU's cache.
_GROUP = 64

REQUEST_KEYS = ("draw", "id", "aim", "player", "depth", "time", "exact", "top", "why")
_MOST_EXPLAINED = 5  # moves, as for `limitx hint --why`


class Settings(NamedTuple):
    options: SearchOptions  # its threads and cache are those of all the machine's workers together
    network_game: str | None  # the game that the user's own network plays
    top: int | None = None
    csv: bool = False
    aim: Aim | None = None  # like `player`, for a request that has none of its own
    player: int | str | None = None


class _Asked(NamedTuple):
    game: Game
    draw: str | None
    aim: object
    effort: dict[str, Any]  # the request's own search limits, if any
    top: int | None
    why: bool


class _Question(NamedTuple):
    id: Any
    line: int
    asked: _Asked | str  # or an error's message


class Written(NamedTuple):
    """The answers to one chunk, ready for the output."""

    text: bytes
    receipts: bytes
    answers: int
    failed: int


class Row(NamedTuple):
    """One answer, ready for the arrays."""

    id: Any
    error: str | None
    value: float
    exact: bool
    finished: bool
    moves: list[str]  # best first
    values: list[float]


def write_answers(
    network: str | None, settings: Settings, lines: Sequence[Line], allowance: Allowance
) -> Done[Written]:
    started = perf_counter()
    texts, receipts, failed = [], [], 0
    spell = csv_row if settings.csv else json_line
    answers = _answers(network, settings, lines, allowance)
    for answer, line in zip(answers, lines, strict=False):
        text = spell(answer, settings.top)
        failure = isinstance(answer.result, str)
        texts.append(text)
        receipts.append(receipt(line, text, failure))
        failed += failure
    written = Written(b"".join(texts), b"".join(receipts), len(texts), failed)
    return Done(written, len(texts), perf_counter() - started)


def list_answers(
    network: str | None,
    settings: Settings,
    requests: Sequence[tuple[int, Any]],
    allowance: Allowance,
) -> Done[list[Row]]:
    started = perf_counter()
    rows = []
    for answer in _answers(network, settings, requests, allowance):
        if isinstance(result := answer.result, str):
            rows.append(Row(answer.id, result, float("nan"), False, False, [], []))
        else:
            ranking = result._ranking if isinstance(result, Hint) else []
            moves, values = [entry[0] for entry in ranking], [entry[1] for entry in ranking]
            over = result.game.finished
            rows.append(Row(answer.id, None, result.value, result.exact, over, moves, values))
    return Done(rows, len(rows), perf_counter() - started)


def _answers(
    network: str | None,
    settings: Settings,
    requests: Sequence[tuple[int, Any]],
    allowance: Allowance,
) -> Iterator[Answer]:
    options = (
        settings.options if allowance.alone else settings.options.share(settings.options.threads)
    )
    options = options._replace(network=network)

    def answer(identity: Any, line: int, asked: _Asked) -> Answer:
        game, draw, aim, effort, top, why = asked
        if settings.network_game not in (None, game.name):
            raise OptionError(f"the network plays {settings.network_game}, not {game.name}")
        own = options.with_effort(**effort) if effort else options
        if draw is None:
            return Answer(identity, line, value_position(game, own, aim))
        only_best = not why and (top or settings.top or (1 if settings.csv else None)) == 1
        hint, reasons = rank_moves(game, draw, own, aim, only_best=only_best), None
        if why:
            leading = hint.moves[: min(top or settings.top or _MOST_EXPLAINED, _MOST_EXPLAINED)]
            reasons = explain_moves(hint, list(leading), own)
        return Answer(identity, line, hint, top, reasons)

    deadline = perf_counter() + allowance.seconds
    for first in range(0, len(requests), _GROUP):
        questions = [_question(*request, settings) for request in requests[first : first + _GROUP]]
        answers = []
        for identity, line, asked in questions:
            try:
                if isinstance(asked, str):
                    answers.append(Answer(identity, line, asked))
                else:
                    answers.append(answer(identity, line, asked))
            except LimitxError as error:
                answers.append(Answer(identity, line, str(error)))
            if perf_counter() > deadline:
                yield from answers
                return
        yield from answers


def _question(line: int, request: Any, settings: Settings) -> _Question:
    identity = None
    try:
        if isinstance(request, (str, bytes)):
            request = _parse(request)
        if isinstance(request, (dict, Mapping)):
            identity = request.get("id")  # in case the keys clash
            request = standard_keys(request, GAME_KEYS + REQUEST_KEYS)
            identity = request.get("id")
        return _Question(identity, line, _position(request, settings))
    except LimitxError as error:
        return _Question(identity, line, str(error))


def _parse(text: str | bytes) -> Any:
    if isinstance(text, Unreadable):
        raise FileError(str(text))
    try:
        return parse_json(
            text if isinstance(text, bytes) else text.encode(errors="surrogateescape"), "request"
        )
    except UnicodeEncodeError:
        raise FileError("this is not Unicode text") from None
    except FileError as error:
        message = str(error).removeprefix("line 1, ")
        if "broken JSON" in message and text.strip()[-1:] not in ("}", b"}"):
            message += ". A request is one JSON object, on a line of its own"
        elif "this is not a request" in message:
            message += "; CSV needs a heading with a column 'draw'"
        raise FileError(message) from None


def _position(request: Any, settings: Settings) -> _Asked:
    if isinstance(request, (tuple, list)) and len(request) == 2 and isinstance(request[0], Game):
        (game, draw), request = request, {}
    elif isinstance(request, (dict, Mapping)):
        game = game_in(request, REQUEST_KEYS)
        if "draw" not in request:
            raise FileError('"draw" is missing; give one, or null for the value of the position')
        draw = request["draw"]
    else:
        raise FileError(
            f'a request is an object such as {{"draw": "1-2-3"}}, not {quoted(request)}'
        )
    aim, player, top = request.get("aim"), request.get("player"), request.get("top")
    game = game.for_player(settings.player if player is None else player)
    if _flag(request, "why") and settings.csv:
        raise OptionError('reasons do not fit in CSV; leave out "why", or ask for --json')
    if top is not None and settings.csv and move_count(count_in(top) or top) > (settings.top or 1):
        raise OptionError(f"the CSV has no columns for so many moves; give --top {top}")
    return _Asked(
        game,
        None if draw is None or game.finished else game.check_draw(draw),
        settings.aim if aim is None else aim,
        _effort(request),
        None if top is None else move_count(count_in(top) or top),
        _flag(request, "why"),
    )


def _flag(request: Mapping[str, Any], key: str) -> bool:
    if (flag := request.get(key)) not in (None, True, False):
        raise OptionError(f'"{key}" must be true or false, not {quoted(flag)}')
    return bool(flag)


def _effort(request: Mapping[str, Any]) -> dict[str, Any]:
    depth, time, exact = request.get("depth"), request.get("time"), _flag(request, "exact")
    if depth is None and time is None and not exact:
        return {}
    return {"depth": count_in(depth) or depth, "time": time, "exact": exact}
