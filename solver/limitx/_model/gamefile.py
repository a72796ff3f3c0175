"""Game files, and the plain dictionaries that they hold."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from typing import Any, BinaryIO, TypeVar

from limitx._base.errors import FileError, LimitxError, located, quoted
from limitx._base.files import FilePath, check_overwrite, file_errors, replacing
from limitx._model.extras import SEAT_LABELS
from limitx._model.game import FILE_FORMAT, NEWEST_FORMAT, Game
from limitx._model.jsontext import MAX_FILE_BYTES, check_nesting, parse_json, too_large
from limitx._model.keys import labels_in, names_a_cell, standard_keys
from limitx._model.players import labels_by_seat, read_name
from limitx._model.registry import DEFAULT_GAME, family_of, rules_of
from limitx._model.spelling import count_in

_Read = TypeVar("_Read")

_EXTRA_KEYS = ("notes", "started", "practice", "help")
_COMMON_KEYS = ("format", "game", "rules", "moves", *_EXTRA_KEYS)
_SEATING_KEYS = ("players", "board")  # which tell one board from a table
GAME_KEYS = _COMMON_KEYS + _SEATING_KEYS
_FORMATS = range(FILE_FORMAT, NEWEST_FORMAT + 1)


def new(
    game: str = DEFAULT_GAME,
    players: int | list[str] | None = None,
    *,
    rules: Mapping[str, Any] | None = None,
    rounds: int | None = None,
) -> Game:
    """A game at its beginning. `players` is their number or their names.

    `rules` are those of a game file. With `rounds`, it is the first of a match of so many.
    """
    usual = rules_of(game)
    data: dict[str, Any] = {"format": NEWEST_FORMAT, "game": usual.game, "rules": rules}
    if rounds is not None:
        data |= {"players": 1, "match": {"round": 1, "of": rounds}}
    if players == 1 and "players" not in family_of(usual).game_class({})._SETUP_KEYS:
        players = None
    if isinstance(players, (list, tuple)):
        data["players"] = [{"name": each} for each in players]
    elif players is not None:
        data["players"] = players
    return from_dict(data)


def from_dict(data: Mapping[str, Any], *, warn: object = None) -> Game:
    """The game that the contents of a game file describe. Nothing is ignored, so nothing warns."""
    return game_in(data, ())


from_dict.__module__ = "limitx"  # the name that a pickled Game holds, which must never move


def game_in(data: Mapping[str, Any], other_keys: tuple[str, ...]) -> Game:
    """`from_dict`, for data that may also hold `other_keys`."""
    if not isinstance(data, (dict, Mapping)):  # dict first, as it is the quicker test
        raise FileError(
            f'a game is a JSON object such as {{"moves": []}}; {quoted(data)} is not a game file'
        )
    data = standard_keys(data, GAME_KEYS + other_keys)
    _check_format(data.get("format"))
    rules = rules_of(DEFAULT_GAME if data.get("game") is None else data["game"])
    rules = rules.with_changes(data.get("rules"))
    kind = family_of(rules).game_class(data)
    known = (*_COMMON_KEYS, *kind._SETUP_KEYS, "players", *other_keys)
    extras = {}
    if any(key not in known for key in data):
        data = standard_keys(data, known)
        data = _with_cells_on_board(data) if "board" in known else data
        _check_no_match(data, known)
        is_foreign = not any(key in known for key in data)
        with (
            located("this is not a game file, or a key is misspelt")
            if is_foreign
            else nullcontext()
        ):
            extras = labels_in(data, known)
    start = kind._read_setup(rules, data)
    moves = data.get("moves")
    if not isinstance(moves, (list, tuple)) and moves is not None:
        raise FileError(f'"moves" must be a list of [draw, move] pairs, not {quoted(moves)}')
    game = kind(rules, start, start, ())._replay(moves or ())
    extras |= {key: data[key] for key in _EXTRA_KEYS if key in data}
    if any(labels := labels_by_seat(data.get("players"))):
        extras[SEAT_LABELS] = labels
    if "player" in data and "player" in kind._SETUP_KEYS:
        extras["player"] = _lone_name(data["player"], is_also_a_seat="player" in other_keys)
    return game._with_extras(extras) if extras else game


def _check_no_match(data: Mapping[Any, Any], known: tuple[str, ...]) -> None:
    if "match" not in known and "match" in standard_keys(data, ("match",)):
        raise FileError('a match in rounds is for a table of a tile game, with "players"')


def _with_cells_on_board(data: Mapping[Any, Any]) -> Mapping[Any, Any]:
    cells = {key: value for key, value in data.items() if names_a_cell(key)}
    if not cells:
        return data
    board = data.get("board") or {}
    if not isinstance(board, Mapping) or board.keys() & cells.keys():
        raise FileError(f'the cell {quoted(next(iter(cells)))} belongs inside "board", once')
    rest = {key: value for key, value in data.items() if key not in cells}
    return rest | {"board": {**board, **cells}}


def _lone_name(given: object, *, is_also_a_seat: bool) -> str | None:
    """In a request, a number is the seat that is asked about."""
    if count_in(given) is None:
        return read_name(given)
    if is_also_a_seat:
        return None
    raise FileError('"player" is the name of the one player; for a table, write "players"')


def loads(text: str | bytes, *, warn: object = None) -> Game:
    """The game in the text of a game file."""
    return from_dict(parse_json(text))


def load(path: FilePath, *, warn: object = None) -> Game:
    """The game in a file."""
    return _read(path, from_dict)


def load_rules(path: FilePath, game: str = DEFAULT_GAME) -> dict[str, Any]:
    """Those in a game file, or in a file with only what its "rules" would hold."""

    def rules_in(data: Any) -> dict[str, Any]:
        if isinstance(data, dict) and standard_keys(data, GAME_KEYS).keys() & GAME_KEYS:
            data = from_dict(data).rules
        return rules_of(game).with_changes(data).changes()

    return _read(path, rules_in)


def _read(path: FilePath, meaning: Callable[[Any], _Read]) -> _Read:
    with file_errors(path, "read"), open(os.fspath(path), "rb") as file:
        contents = file.read(MAX_FILE_BYTES + 1)
    with located(path):
        if len(contents) > MAX_FILE_BYTES:
            raise too_large(contents, "file")
        return meaning(parse_json(contents))


def dumps(game: Game) -> str:
    """The text of a game file. Raises a FileError rather than give one that cannot be read."""
    data = game.to_dict()
    check_nesting(data)
    for layout in (_spread_out, _packed):
        text = layout(data)
        if len(_encoded(text)) <= MAX_FILE_BYTES:
            return text
    raise FileError(
        f"the game cannot be saved: its file would be larger than the limit of "
        f"{MAX_FILE_BYTES >> 20} MB"
    )


def save(game: Game, path: FilePath, *, force: bool = False) -> None:
    """Writes a game file. Whatever goes wrong, `path` holds the old game or the new one.

    Only with `force` does it replace a file that is not a game.
    """
    with located(path):
        contents = _encoded(dumps(game))
    check_overwrite(path, force, _is_game)
    with replacing(path) as file:
        file.write(contents)


def _is_game(file: BinaryIO) -> bool:
    with suppress(LimitxError):
        loads(file.read(MAX_FILE_BYTES + 1))
        return True
    return False


def _spread_out(data: dict[str, Any]) -> str:
    """One cell, player or move to a line."""

    def compact(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def spread(value: object) -> str:
        if value and isinstance(value, list):
            return "[\n    " + ",\n    ".join(map(compact, value)) + "\n  ]"
        if (
            value
            and isinstance(value, dict)
            and any(isinstance(each, list) for each in value.values())
        ):
            return (
                "{\n    "
                + ",\n    ".join(f"{compact(key)}: {compact(each)}" for key, each in value.items())
                + "\n  }"
            )
        if value and isinstance(value, dict):
            return json.dumps(value, ensure_ascii=False, indent=2).replace("\n", "\n  ")
        return compact(value)

    entries = (f"  {compact(key)}: {spread(value)}" for key, value in data.items())
    return "{\n" + ",\n".join(entries) + "\n}\n"


def _packed(data: dict[str, Any]) -> str:
    """One line, with rolls and rows run together."""
    moves = [
        [part.replace(",", "") if isinstance(part, str) else part for part in turn]
        for turn in data["moves"]
    ]
    return json.dumps(data | {"moves": moves}, ensure_ascii=False, separators=(",", ":")) + "\n"


def _encoded(text: str) -> bytes:
    # A lone surrogate in a name comes out as the JSON escape that it went in as.
    return text.encode(errors="backslashreplace")


def _check_format(version: object) -> None:
    if version is None or version in (*_FORMATS, *map(str, _FORMATS)):
        return
    if isinstance(version, (int, float)) and version > NEWEST_FORMAT:
        raise FileError(
            f"format {quoted(version)} is newer than this version of limitx, which reads up to "
            f"format {NEWEST_FORMAT}; upgrade limitx"
        )
    raise FileError(
        f'"format" must be from {FILE_FORMAT} to {NEWEST_FORMAT}, not {quoted(version)}; '
        "perhaps this is not a game file"
    )
