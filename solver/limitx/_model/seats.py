"""The names of seats, and finding a seat by its number or name."""

from collections.abc import Sequence

from limitx._base.errors import OptionError, quoted
from limitx._model.spelling import count_in, plain


def seat_names(given: Sequence[str | None]) -> tuple[str, ...]:
    return tuple(name or f"Player {number}" for number, name in enumerate(given, 1))


def name_key(name: str) -> str:
    """The same for all spellings of one player's name."""
    return plain(name).strip()


def seats_called(names: Sequence[str], player: object) -> list[int]:
    """The seats, from 0, that a number from 1 or a name in any case may stand for."""
    number = count_in(player)
    if number is not None and 1 <= number <= len(names):
        return [number - 1]
    found = [seat for seat, name in enumerate(names) if name == player]
    if found or not isinstance(player, str):
        return found
    return [seat for seat, name in enumerate(names) if name_key(name) == name_key(player)]


def find_seat(names: Sequence[str], player: object) -> int:
    found = seats_called(names, player)
    if len(found) == 1:
        return found[0]
    if found:
        numbers = " or ".join(str(seat + 1) for seat in found)
        raise OptionError(f"several players are called {quoted(player)}; give the seat, {numbers}")
    listed = ", ".join(f"{number} ({quoted(name)})" for number, name in enumerate(names, 1))
    seats = f"the seats are {listed}" if len(names) > 1 else "this game has one seat"
    raise OptionError(f"there is no player {quoted(player)}; {seats}")
