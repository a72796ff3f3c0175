"""One request of the page, however it arrives: over HTTP, or from a worker in the browser."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import limitx
from limitx_cli.families.registry import family_of
from limitx_cli.playing import practice
from limitx_cli.playing.search import Search

Progress = Callable[[int, int], None]

_MOST_DIGITS = 15


class TooLargeError(limitx.LimitxError):
    """A request is past a limit."""


@dataclass(frozen=True)
class Question:
    """Nothing is read or checked until it is used."""

    query: Mapping[str, str]
    body: bytes
    search: Search
    progress: Progress | None  # called between a review's moves; it may raise to stop that

    @cached_property
    def game(self) -> limitx.Game:
        """The body, with the board of the query's "player" on show."""
        game = limitx.loads(self.body)
        if (seat := (game.practice or {}).get("player", 1)) not in (1, "1"):
            raise limitx.OptionError(
                f"this practice game is played from seat {seat}: use limitx play"
            )
        opened: limitx.Game = family_of(game).page().opened_by(game, self.query.get("player"))
        return opened

    @property
    def seed(self) -> int | None:
        return practice.seed_of(self.game)

    def number(self, key: str, default: int) -> int:
        text = self.query.get(key, str(default))
        if not text.isdecimal() or len(text) > _MOST_DIGITS:
            raise limitx.OptionError(f"{key} must be a whole number")
        return int(text)

    def json(self, key: str) -> Any:
        return read_json(self.query.get(key, "null"))


def read_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise limitx.OptionError("the request cannot be read") from None
