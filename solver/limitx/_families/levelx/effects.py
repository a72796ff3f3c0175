"""What a move does. The core plays it; this only compares before and after."""

from collections.abc import Iterator

from limitx._families.levelx import _core
from limitx._families.levelx.notation import grouping
from limitx._families.levelx.phrases import effect
from limitx._families.levelx.setup import Table
from limitx._model.game import Effect


def move_effects(table: Table, roll: int, move: int) -> list[Effect]:
    before, after = table.board, table.board.play(roll, move)
    effects = [*_dice(roll, move)]
    for number in sorted(set(_core.MOVES[move])):
        row = _core.ROWS.index(number)
        effects += [*_row(table, after, row), *_sets(before, after, row)]
    if after.finished:
        seats = [seat for seat, share in enumerate(after.standing) if share]
        effects.append(effect("ends_game", seats=seats, names=[table.names[s] for s in seats]))
    elif after.last_round and not before.last_round:
        effects.append(effect("starts_last_round"))
    return effects


def _dice(roll: int, move: int) -> Iterator[Effect]:
    found = grouping(roll, move)
    if found.ones_to:
        yield effect("turns_ones", faces=list(found.ones_to))
    yield effect("uses_dice", groups=list(map(list, found.groups)))


def _row(table: Table, after: _core.Board, row: int) -> Iterator[Effect]:
    before = table.board
    number, mover, last = _core.ROWS[row], before.to_move, _core.FIELDS[row]
    chips = before.stacks[row] - after.stacks[row]
    if not chips:
        yield effect("steps", row=number, field=after.seats[mover].fields[row])
        return
    arrives = before.seats[mover].fields[row] != last
    yield effect("takes_chips", row=number, chips=chips, points=chips * number, arrives=arrives)
    for seat, name in enumerate(table.names):
        if seat != mover and before.seats[seat].fields[row] == last:
            yield effect("sends_home", row=number, seat=seat, name=name)
    if not after.stacks[row]:
        yield effect("closes_row", row=number)


def _sets(before: _core.Board, after: _core.Board, row: int) -> Iterator[Effect]:
    """The rows count from the lowest, so a set that needs two of them is the higher one's."""
    old, new = (board.seats[before.to_move].chips for board in (before, after))
    first, last = (min(new[:rows] + old[rows:]) - min(old) for rows in (row, row + 1))
    for tile in before.bonuses_left[first:last]:
        yield effect("completes_set", row=_core.ROWS[row], points=tile)
