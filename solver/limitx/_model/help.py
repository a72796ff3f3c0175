"""The "help" of a game file: which moves were not their player's own first choice."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from limitx._base.errors import FileError, located, quoted
from limitx._model.keys import labels_in, standard_keys
from limitx._model.spelling import count_in


class Help(NamedTuple):
    """By the number of a move, from 1."""

    hinted: frozenset[int] = frozenset()  # a hint was on show before any choice was made
    first: Mapping[int, str] = {}  # what was chosen first, where that was taken back

    def with_hint(self, number: int) -> "Help":
        return self if number in self.first else self._replace(hinted=self.hinted | {number})

    def with_first(self, number: int, move: str) -> "Help":
        """Later first choices were for positions that will not come again, but their draws will."""
        kept = {each: first for each, first in self.first.items() if each <= number}
        first = kept if number in self.hinted else {number: move} | kept
        return Help(self.hinted | (self.first.keys() - kept.keys()), first)

    def to_dict(self) -> dict[str, Any] | None:
        first = {str(number): move for number, move in sorted(self.first.items())}
        return {
            key: value
            for key, value in (("hinted", sorted(self.hinted)), ("first", first))
            if value
        } or None


def read_help(given: object) -> Help:
    if given is None:
        return Help()
    with located('"help"'):
        if isinstance(given, Mapping):
            parts = standard_keys(given, Help._fields)
            labels_in(parts, Help._fields)
            hinted, first = parts.get("hinted") or [], parts.get("first") or {}
            if (
                isinstance(hinted, list)
                and isinstance(first, Mapping)
                and all(map(count_in, [*hinted, *first]))
            ):
                moves = {count_in(number) or 0: str(move) for number, move in first.items()}
                return Help(frozenset(count_in(number) or 0 for number in hinted), moves)
        raise FileError(
            f'it must look like {{"hinted": [1, 2], "first": {{"3": "D4"}}}}, not {quoted(given)}'
        )
