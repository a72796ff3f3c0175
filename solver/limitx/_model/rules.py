"""The rules of a game, as a value."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from limitx._base.errors import FileError, RuleError, located, quoted
from limitx._model.keys import is_label


@dataclass(frozen=True)
class Rules:
    """A family's subclass adds what differs between its games. Equal rules share an engine."""

    game: str  # as files and commands name it
    title: str  # as on the box

    def with_changes(self, given: object) -> Self:
        """These rules, which are the usual ones, as the "rules" of a game file change them."""
        if given is None:
            return self
        with located('"rules"'):
            if not isinstance(given, Mapping):
                raise FileError(
                    f'expected an object such as {{"rays": "longest"}}, not {quoted(given)}'
                )
            return self._changed({key: value for key, value in given.items() if not is_label(key)})

    def changes(self) -> dict[str, Any]:
        """The "rules" of a game file: all that differs from the usual ones."""
        return {}

    def remarks(self) -> list[str]:
        """Each of the changes in a few words."""
        return []

    def _changed(self, given: Mapping[Any, Any]) -> Self:
        for key in given:
            raise RuleError(f"{self.title} has one set of rules, so it takes no {quoted(key)}")
        return self


def rules_line(rules: Rules) -> list[str]:
    """One line, or none for the usual rules."""
    return [f"Rules: {'; '.join(remarks)}."] if (remarks := rules.remarks()) else []
