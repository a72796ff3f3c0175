"""What a move does, in words. The core plays it; this only compares before and after."""

from collections.abc import Iterator

from limitx._levelx import _core
from limitx._levelx.notation import grouping
from limitx._levelx.table import Table

_LONGEST_NAME = 20


def explain_move(table: Table, roll: int, move: int) -> list[str]:
    before, after = table.board, table.board.play(roll, move)
    names = [_plain_name(name, seat) for seat, name in enumerate(table.names)]
    phrases = [*_dice(roll, move)]
    for number in sorted(set(_core.MOVES[move])):
        phrases += _row(before, after, _core.ROWS.index(number), names)
    for tile in before.bonuses_left[: len(before.bonuses_left) - len(after.bonuses_left)]:
        phrases.append(f"completes a set (+{tile})")
    if after.finished:
        winners = [name for name, share in zip(names, after.standing, strict=True) if share]
        result = f"{winners[0]} wins" if len(winners) == 1 else f"{' and '.join(winners)} tie"
        phrases.append(f"ends the game: {result}")
    elif after.last_round and not before.last_round:
        phrases.append("makes this the last round")
    return phrases


def _plain_name(name: str | None, seat: int) -> str:
    """Phrases are short, plain ASCII, so any other name gives way to the seat's number."""
    if name and name.isascii() and name.isprintable() and len(name) <= _LONGEST_NAME:
        return name
    return f"player {seat + 1}"


def _dice(roll: int, move: int) -> Iterator[str]:
    found = grouping(roll, move)
    groups, ones_to = found.groups, found.ones_to
    if ones_to:
        yield f"turn {'a 1' if len(ones_to) == 1 else '1s'} to {', '.join(map(str, ones_to))}"
    sums = " and ".join("+".join(map(str, group)) for group in groups)
    yield f"use {sums}" if groups else "use no dice"


def _row(before: _core.Board, after: _core.Board, row: int, names: list[str]) -> Iterator[str]:
    number, mover = _core.ROWS[row], before.to_move
    field, last = after.seats[mover].fields[row], _core.FIELDS[row]
    chips = before.stacks[row] - after.stacks[row]
    if not chips:
        yield f"row {number}: to field {field}"
        return
    arrival = "" if before.seats[mover].fields[row] == last else "to X, "
    yield f"row {number}: {arrival}{chips} chip{'s' * (chips > 1)} (+{chips * number})"
    for seat, name in enumerate(names):
        if seat != mover and before.seats[seat].fields[row] == last:
            yield f"sends {name} home"
    if not after.stacks[row]:
        yield f"closes row {number}"
