"""Rolls and moves, from what people type to the core's indices and back."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from operator import index

from limitx._base.errors import NotationError, RuleError, quoted
from limitx._families.levelx import _core
from limitx._model.spelling import plain, words_in

_DICE = len(_core.ROLLS[0])
_FACES = range(1, 7)
_LONGEST_TEXT = 100


def spell(numbers: Iterable[int]) -> str:
    return ",".join(map(str, numbers)) or "pass"


ROLL_NAMES = tuple(map(spell, _core.ROLLS))
MOVE_NAMES = tuple(map(spell, _core.MOVES))

_ROLLS = {name: roll for roll, name in enumerate(ROLL_NAMES)}
_MOVES = {name: move for move, name in enumerate(MOVE_NAMES)}


@dataclass(frozen=True)
class Grouping:
    """How to make a move: with the fewest 1s turned, then with the fewest dice."""

    groups: tuple[tuple[int, ...], ...]  # the faces after turning, in the order of their sums
    ones_to: tuple[int, ...]  # the faces that 1s are turned to
    unused: tuple[int, ...]


def parse_roll(draw: object) -> int:
    if isinstance(draw, str) and draw in _ROLLS:
        return _ROLLS[draw]
    words = _words(draw)
    if not words:
        raise NotationError(f"{quoted(draw)} is not a roll; give four dice, such as 1,1,3,4")
    dice = [int(digit) for digit in words[0]] if len(words) == 1 else list(map(int, words))
    for die in dice:
        if die not in _FACES:
            raise NotationError(f"{quoted(draw)} has a die of {die}, but a die shows 1 to 6")
    if len(dice) != _DICE:
        count = "1 die" if len(dice) == 1 else f"{len(dice)} dice"
        raise NotationError(f"{quoted(draw)} has {count}, but a roll has four, such as 1,1,3,4")
    return _ROLLS[spell(sorted(dice))]


def parse_move(move: object, roll: int, board: _core.Board) -> int:
    """The index of a move, which must be legal."""
    name = move if isinstance(move, str) and move in _MOVES else spell(_rows(move))
    legal = board.moves(roll)
    if _MOVES.get(name) in legal:
        return _MOVES[name]
    problem = f"the roll {ROLL_NAMES[roll]} cannot make the move {name}"
    for row, stack in zip(_core.ROWS, board.stacks, strict=True):
        if not stack and str(row) in name.split(","):
            problem = f"row {row} is closed, so the move {name} cannot be made"
    raise RuleError(f"{problem}; the moves are {' '.join(MOVE_NAMES[each] for each in legal)}")


@cache
def grouping(roll: int, move: int) -> Grouping:
    found = _core.grouping(roll, move)
    assert found is not None, "only legal moves are grouped"
    faces, places = found
    unused, *groups = (
        tuple(sorted(face for face, place in zip(faces, places, strict=True) if place == group))
        for group in range(max(places) + 1)
    )
    turned = (face for face, die in zip(faces, _core.ROLLS[roll], strict=True) if face != die)
    groups.sort(key=lambda group: (sum(group), group))
    return Grouping(tuple(groups), tuple(sorted(turned)), unused)


def _rows(move: object) -> list[int]:
    if isinstance(move, str) and words_in(move) == ["pass"]:
        return []
    words = _words(move)
    if words is None or (not words and isinstance(move, str)):
        raise NotationError(f"{quoted(move)} is not a move; give rows, such as 5,9, or pass")
    if len(words) == 1 and re.fullmatch(r"([5-9]|10)+", words[0]):
        words = re.findall(r"10|.", words[0])
    rows = sorted(map(int, words))
    for row in rows:
        if row not in _core.ROWS:
            raise NotationError(f"{quoted(move)} names row {row}, but the rows are 5 to 10")
    return rows


def _words(given: object) -> list[str] | None:
    """The numbers in a text, an integer or a sequence, as digits; None if there is more to it."""
    try:
        if isinstance(given, Iterable) and not isinstance(given, (str, bytes, dict)):
            items = [item for item, _ in zip(given, range(_LONGEST_TEXT), strict=False)]
            words = [
                plain(item).strip() if isinstance(item, str) else _digits(item) for item in items
            ]
        else:
            text = given if isinstance(given, str) else _digits(given)
            if len(text) > _LONGEST_TEXT or plain(text).lstrip().startswith("-"):
                return None
            words = words_in(text)
    except (TypeError, ValueError):
        return None
    return words if all(re.fullmatch(r"[0-9]{1,12}", word) for word in words) else None


def _digits(number: object) -> str:
    if isinstance(number, bool):
        raise TypeError
    return str(index(number))  # type: ignore[arg-type]
