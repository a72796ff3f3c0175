"""The start position in a game file: reading it, saying what is wrong with it, and writing it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from limitx._base.errors import FileError, NotationError, RuleError, located, quoted
from limitx._families.levelx import _core
from limitx._model.players import read_players
from limitx._model.spelling import count_in, is_blank, plain

_PLAYER_KEYS = ("name", "pieces", "chips", "bonuses")


class Table(NamedTuple):
    """A position, and who sits at it."""

    board: _core.Board
    names: tuple[str | None, ...]


def read_table(data: Mapping[str, Any]) -> Table:
    given = _core.MIN_PLAYERS if data.get("players") is None else data["players"]
    counts = range(_core.MIN_PLAYERS, _core.MAX_PLAYERS + 1)
    names, seats = [], []
    for name, player in read_players(given, "Level X", counts, _PLAYER_KEYS):
        names.append(name)
        with located(f"player {len(names)}"):
            fields = _read_rows(player, "pieces", _read_field)
            chips = _read_rows(player, "chips", _read_chips)
            seats.append(_core.Seat(fields, chips, _read_bonuses(player.get("bonuses"))))
    to_move = 1 if data.get("to_move") is None else count_in(data["to_move"])
    if to_move is None or not 1 <= to_move <= len(seats):
        raise RuleError(
            f'"to_move" must be a seat from 1 to {len(seats)}, not {quoted(data["to_move"])}'
        )
    try:
        return Table(_core.Board(seats, to_move - 1), tuple(names))
    except _core.ImpossiblePosition as error:
        raise RuleError(_describe_fault(seats, *error.args)) from None


def write_table(table: Table) -> dict[str, Any]:
    players = []
    for name, seat in zip(table.names, table.board.seats, strict=True):
        pieces = {
            str(row): "X" if field == last else field
            for row, last, field in zip(_core.ROWS, _core.FIELDS, seat.fields, strict=True)
            if field
        }
        chips = {str(row): held for row, held in zip(_core.ROWS, seat.chips, strict=True) if held}
        values = (name, pieces, chips, list(seat.bonuses))
        players.append({key: each for key, each in zip(_PLAYER_KEYS, values, strict=True) if each})
    return {
        "to_move": table.board.to_move + 1,
        "players": players if any(players) else len(players),
    }


def _read_rows(
    player: Mapping[str, Any], key: str, read: Callable[[int, object], int]
) -> tuple[int, ...]:
    given = player.get(key)
    if given is None or given == []:
        given = {}
    if not isinstance(given, Mapping):
        raise FileError(f'"{key}" must look like {{"5": 2, "9": 1}}, not {quoted(given)}')
    values: dict[int, int] = {}
    for written, value in given.items():
        row = count_in(written)
        if row is None or row not in _core.ROWS:
            raise NotationError(f'"{key}" names row {quoted(written)}, but the rows are 5 to 10')
        if row in values:
            raise FileError(f'"{key}" gives row {row} twice')
        values[row] = 0 if is_blank(value) else read(row, value)
    return tuple(values.get(row, 0) for row in _core.ROWS)


def _read_field(row: int, value: object) -> int:
    if isinstance(value, str) and plain(value).strip() == "x":
        return _core.FIELDS[_core.ROWS.index(row)]
    if (field := count_in(value)) is None:
        raise NotationError(
            f'the piece in row {row} must be on a field number or "X", not {quoted(value)}'
        )
    return field


def _read_chips(row: int, value: object) -> int:
    if (chips := count_in(value)) is None:
        raise NotationError(f"the chips of row {row} must be a count, not {quoted(value)}")
    return chips


def _read_bonuses(given: object) -> tuple[int, ...]:
    if is_blank(given):
        return ()
    if not isinstance(given, (list, tuple)):
        raise FileError(f'"bonuses" must be a list such as [15, 9], not {quoted(given)}')
    tiles = []
    for written in given:
        tile = count_in(written)
        if tile is None or tile not in _core.BONUSES:
            raise NotationError(
                f"there is no bonus tile {quoted(written)}; the tiles are {_listed(_core.BONUSES)}"
            )
        tiles.append(tile)
    return tuple(tiles)


def _listed(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers))


def _describe_fault(seats: list[_core.Seat], fault: str, index: int, item: int) -> str:
    player, seat = f"player {index + 1}", seats[index]
    row, last = _core.ROWS[item], _core.FIELDS[item]
    held = (
        f"{player} has {min(seat.chips)} full set(s) of six different chips and "
        f"{len(seat.bonuses)} bonus tile(s)"
    )
    match fault:
        case "past X":
            return (
                f"{player} has a piece past X in row {row}: on field {seat.fields[item]}, "
                f"where X is field {last}"
            )
        case "shared X":
            return f"two pieces are on the X of row {row}, which holds only one"
        case "too many chips":
            return (
                f"the players hold {sum(each.chips[item] for each in seats)} chips of row {row}, "
                f"but only {_core.full_stacks(len(seats))[item]} exist with {len(seats)} players"
            )
        case "closed row":
            return f"{player} has a piece in row {row}, which is closed: all its chips are taken"
        case "tile held twice":
            return f"the bonus tile {_core.BONUSES[item]} is held twice, but there is only one"
        case "tile out of order":
            return (
                f"{player} holds the bonus tile {_core.BONUSES[item]} while a higher one is left; "
                f"they are taken in the order {_listed(_core.BONUSES)}"
            )
        case "tile unearned":
            return f"{held}, but each bonus tile needs a set of its own"
    return f'{held}, but each set takes a bonus tile while any are left; add it to "bonuses"'
