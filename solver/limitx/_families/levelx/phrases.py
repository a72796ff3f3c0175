"""The words for each kind of effect in Level X."""

from collections.abc import Callable
from typing import Any

from limitx._model.game import Effect
from limitx._render.names import wins


def effect(kind: str, **facts: Any) -> Effect:
    return Effect(kind, facts, _PHRASES[kind](**facts))


def _player(name: str | None, seat: int) -> str:
    return name or f"player {seat + 1}"


def _turns_ones(faces: list[int]) -> str:
    return f"turn {'a 1' if len(faces) == 1 else '1s'} to {', '.join(map(str, faces))}"


def _uses_dice(groups: list[list[int]]) -> str:
    return "use " + (" and ".join("+".join(map(str, group)) for group in groups) or "no dice")


def _takes_chips(row: int, chips: int, points: int, arrives: bool) -> str:
    return f"row {row}: {'to X, ' * arrives}{chips} chip{'s' * (chips > 1)} (+{points})"


def _ends_game(seats: list[int], names: list[str | None]) -> str:
    winners = " and ".join(map(_player, names, seats))
    return f"ends the game: {winners} {wins(winners) if len(seats) == 1 else 'tie'}"


_PHRASES: dict[str, Callable[..., str]] = {
    "turns_ones": _turns_ones,
    "uses_dice": _uses_dice,
    "steps": "row {row}: to field {field}".format,
    "takes_chips": _takes_chips,
    "sends_home": lambda row, seat, name: f"sends {_player(name, seat)} home",
    "closes_row": "closes row {row}".format,
    "completes_set": "completes a set (+{points})".format,
    "starts_last_round": "makes this the last round".format,
    "ends_game": _ends_game,
}
