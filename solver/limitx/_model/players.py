"""The "players" of a game file, as far as all games read them alike."""

from collections.abc import Iterator, Mapping
from typing import Any

from limitx._base.errors import FileError, RuleError, located, quoted
from limitx._model.keys import is_label, labels_in, standard_keys
from limitx._model.spelling import count_in, is_blank

MAX_NAME_LENGTH = 100


def read_players(
    given: object, title: str, counts: range, keys: tuple[str, ...]
) -> Iterator[tuple[str | None, Mapping[str, Any]]]:
    """Each seat's name and `keys`."""
    count = len(given) if isinstance(given, (list, tuple)) else count_in(given)
    if count is None:
        raise FileError(f'"players" must be a number or a list of players, not {quoted(given)}')
    if count not in counts:
        raise RuleError(f"{title} is for {counts[0]} to {counts[-1]} players, not {count}")
    for number, entry in enumerate(given if isinstance(given, (list, tuple)) else [None] * count):
        place = f"player {number + 1}"
        with located(place):
            player = {"name": entry} if entry is None or isinstance(entry, str) else entry
            if not isinstance(player, Mapping):
                raise FileError(
                    f'expected an object such as {{"name": "Red"}}, not {quoted(entry)}'
                )
            player = standard_keys(player, keys)
            labels_in(player, keys)
            name = read_name(player.get("name"))
        yield name, player


def labels_by_seat(given: object) -> list[dict[str, Any]]:
    """Of players that `read_players` has accepted."""
    return [
        {key: value for key, value in entry.items() if is_label(key) and _is_no_name(key)}
        if isinstance(entry, Mapping)
        else {}
        for entry in (given if isinstance(given, (list, tuple)) else ())
    ]


def _is_no_name(key: str) -> bool:
    return "name" not in standard_keys({key: None}, ("name",))


def read_name(name: object) -> str | None:
    if is_blank(name):
        return None
    if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH:
        raise FileError(f"a name is text of up to {MAX_NAME_LENGTH} characters, not {quoted(name)}")
    return name
