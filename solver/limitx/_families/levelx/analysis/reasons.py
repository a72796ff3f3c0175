"""What each row adds to the gap between two moves of Level X.

The two moves leave boards that differ in a few rows. Every mix of them is valued, and a row is
worth what taking it from the better board adds, averaged over the orders of the rows (its Shapley
value).
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import comb, fsum
from typing import NamedTuple

from limitx._analysis.why.reasons import Reason, is_noise, listing
from limitx._families.levelx import _core
from limitx._families.levelx.setup import Table
from limitx._model.game import Game
from limitx._model.options import SearchOptions
from limitx._render.markup import shown_name
from limitx._search.hints import Hint, RankedMove, value_position

_LONGEST_NAME = 24
_USUAL_DEPTH, _MOST_DEPTH = 2, 3


class _Deed(NamedTuple):
    bare: str  # such as "reaches X in row 9"
    text: str  # with all that comes of it
    thing: str  # such as "reaching X in row 9"


def row_reasons(
    hint: Hint, better: RankedMove, worse: RankedMove, options: SearchOptions
) -> Iterator[Reason]:
    game, gap = hint.game, better.value - worse.value
    ours, theirs = (game.play(hint.draw, entry.move)._position.board for entry in (better, worse))
    our_rows, their_rows = _rows_of(better.move), _rows_of(worse.move)
    rows = [
        row for row in range(len(_core.ROWS)) if _row_state(ours, row) != _row_state(theirs, row)
    ]
    depth = _USUAL_DEPTH if better.exact else min(max(better.depth - 1, 1), _USUAL_DEPTH)
    worths = _row_worths(game, ours, theirs, rows, options.with_effort(depth))
    unexplained = abs(gap - fsum(worths.values())) > gap / 2
    if unexplained and depth == _USUAL_DEPTH and not is_noise(hint, better, worse):
        worths = _row_worths(game, ours, theirs, rows, options.with_effort(_MOST_DEPTH))
    for move, own, other, more, less, sign in (
        (better.move, our_rows, their_rows, ours, theirs, 1),
        (worse.move, their_rows, our_rows, theirs, ours, -1),
    ):
        is_free = bool(other) and not other - own
        further = [row for row in worths if _core.ROWS[row] in own - other]
        deeds = [(_deed(game, more, less, row), row) for row in further]
        for deed, row in deeds:
            if deed and worths[row] * sign > 0:
                yield Reason(f"{move} {deed.text}", worths[row], deed.thing)
            elif deed:
                yield Reason(f"{move} {deed.bare} too soon", worths[row])
        if stepped := [row for deed, row in deeds if not deed]:
            worth = fsum(worths[row] for row in stepped)
            thing = _steps(own - other, stepped, is_free=is_free and worth * sign > 0)
            if worth * sign <= 0:
                yield Reason(f"{move} gains nothing by {thing}", worth)
            elif is_free:
                yield Reason(f"{move} also takes {thing}", worth, thing)
            else:
                is_near = [more.seats[game.mover].fields[row] + 1 for row in stepped] == [
                    _core.FIELDS[stepped[0]]
                ]
                yield Reason(f"{move} takes {thing}{' to come next to X' * is_near}", worth, thing)


def _rows_of(move: str) -> Counter[int]:
    return Counter(int(word) for word in move.split(",") if word.isdecimal())


def _row_state(board: _core.Board, row: int) -> list[tuple[int, int]]:
    return [(seat.fields[row], seat.chips[row]) for seat in board.seats]


def _mixed(before: _core.Board, sources: list[_core.Board]) -> _core.Board:
    """Each row as one of `sources` has it, and the bonus tiles that follow from that."""
    seats = []
    for seat, old in enumerate(before.seats):
        fields, chips = zip(
            *(_row_state(source, row)[seat] for row, source in enumerate(sources)), strict=True
        )
        earned = before.bonuses_left[: min(chips) - min(old.chips)]
        seats.append(_core.Seat(fields, chips, old.bonuses + earned))
    return _core.Board(seats, sources[0].to_move)


def _row_worths(
    game: Game, ours: _core.Board, theirs: _core.Board, rows: list[int], options: SearchOptions
) -> dict[int, float]:
    def share(taken: frozenset[int]) -> float:
        sources = [ours if row in taken else theirs for row in range(len(_core.ROWS))]
        table = Table(_mixed(game._position.board, sources), game._position.names)
        return value_position(game._moved_to(table, ()), options).values[game.mover]

    mixes = (frozenset(some) for size in range(len(rows) + 1) for some in combinations(rows, size))
    shares = {taken: share(taken) for taken in mixes}
    return {
        row: fsum(
            (shares[taken | {row}] - shares[taken]) / comb(len(rows) - 1, len(taken)) / len(rows)
            for taken in shares
            if row not in taken
        )
        for row in rows
    }


def _steps(groups: Counter[int], rows: list[int], *, is_free: bool) -> str:
    numbers, kind = [_core.ROWS[row] for row in rows], "free step" if is_free else "step"
    steps = sum(groups[number] for number in numbers)
    if len(rows) > 1:
        return f"{kind}s in rows {listing(map(str, numbers))}"
    return f"{f'a {kind}' if steps == 1 else f'{steps} {kind}s'} in row {numbers[0]}"


def _deed(game: Game, more: _core.Board, less: _core.Board, row: int) -> _Deed | None:
    """What the move that leaves `more` does in a row beyond the other; None for mere steps."""
    number, last, mover = _core.ROWS[row], _core.FIELDS[row], game.mover
    chips, old_chips = more.seats[mover].chips, less.seats[mover].chips
    taken = chips[row] - old_chips[row]
    if not taken:
        return None
    sets = min(game._position.board.seats[mover].chips)
    is_wanted = old_chips[row] == sets and bool(game._position.board.bonuses_left)
    is_in_reach = all(left or held > sets for left, held in zip(more.stacks, chips, strict=True))
    is_complete = is_wanted and min(chips) > sets
    purpose = " towards a set" * (is_wanted and is_in_reach and not is_complete)
    amount = "a chip" if taken == 1 else f"{taken} chips"
    if not more.stacks[row]:
        bare, thing = f"closes row {number}", f"closing row {number}"
        deeds = [bare]
    elif less.seats[mover].fields[row] < last:
        bare, thing = f"reaches X in row {number}", f"reaching X in row {number}"
        deeds = [bare + f" for {amount}{purpose}" * bool(purpose or taken > 1)]
    else:
        if old_chips[row] > game._position.board.seats[mover].chips[row]:
            amount = "another chip" if taken == 1 else f"{taken} more chips"
        bare, thing = f"takes {amount} in row {number}", f"{amount} in row {number}"
        deeds = [bare + purpose]
    deeds += [
        f"sends {shown_name(name, _LONGEST_NAME)} home"
        for seat, name in enumerate(game.names)
        if seat != mover and less.seats[seat].fields[row] == last
    ]
    deeds += ["completes a set"] * is_complete
    if more.last_round and not less.last_round and (is_complete or not more.stacks[row]):
        deeds.append("ends the game" if more.finished else "brings on the last round")
    return _Deed(bare, listing(deeds), "completing a set" if is_complete else thing)
