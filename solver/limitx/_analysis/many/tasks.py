"""What a worker does with its games: it reads and reviews them, and sends back little."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from hashlib import blake2b
from math import inf
from time import perf_counter
from typing import NamedTuple

from limitx._analysis.many.record import Mistake
from limitx._analysis.many.sources import Entry
from limitx._analysis.review import review_with
from limitx._analysis.tally import Sitting, When, sittings_of
from limitx._base.errors import LimitxError
from limitx._model.aims import Aim
from limitx._model.game import Game
from limitx._model.gamefile import loads
from limitx._model.options import SearchOptions
from limitx._model.rules import Rules
from limitx._model.seats import name_key, seats_called
from limitx._parallel.chunks import Allowance, Done
from limitx._render.rows import csv_line


class Settings(NamedTuple):
    options: SearchOptions  # its threads and cache are those of all the machine's workers together
    aim: Aim | None
    player: int | str | None
    top: int
    csv: bool


class Digest(NamedTuple):
    """Of one game."""

    kind: tuple[Rules, Aim]
    finished: bool
    sittings: list[Sitting]
    costliest: list[Mistake]
    rows: bytes
    when: When
    identity: bytes  # the same for the same game, whatever its notes and labels


def review_entries(
    network: str | None, settings: Settings, entries: Sequence[Entry], allowance: Allowance
) -> Done[list[Digest | str | None]]:
    """For each game a digest, an error's message, or None if it lacks the player asked about."""
    started = perf_counter()
    options = settings.options._replace(network=network)
    options = options if allowance.alone else options.share(options.threads)
    digests: list[Digest | str | None] = []
    for entry in entries:
        try:
            digests.append(_digest(entry, settings._replace(options=options)))
        except LimitxError as error:
            # To the JSON parser, each line of a file of many games is the first.
            message = str(error).removeprefix("line 1, ") if entry.line else error
            digests.append(f"{entry.place}: {message}")
        if perf_counter() - started > allowance.seconds:
            break
    return Done(digests, len(digests), perf_counter() - started)


def _digest(entry: Entry, settings: Settings) -> Digest | None:
    place, game = entry.place, entry.game if isinstance(entry.game, Game) else loads(entry.game)
    if settings.player is not None and not seats_called(game.names, settings.player):
        return None
    review = review_with(game, settings.options, settings.aim, settings.player)
    rows = review.to_rows() if settings.csv else []
    return Digest(
        (game._rules, review.aim),
        game.finished,
        sittings_of(review),
        [Mistake(place, move) for move in review.mistakes[: settings.top]],
        b"".join(csv_line([place, *row.values()]) for row in rows),
        When(_seconds(game.started), entry.file, entry.line),
        _identity(game),
    )


def _seconds(started: str | None) -> float:
    if started is None:
        return -inf
    moment = datetime.fromisoformat(started)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _identity(game: Game) -> bytes:
    setup = game._write_setup()
    if isinstance(setup.get("players"), list):
        setup["players"] = [seat | {"name": None} for seat in setup["players"]]
    played = game.name, game.rules, list(map(name_key, game.names)), setup, game.history
    return blake2b(json.dumps(played, sort_keys=True).encode(), digest_size=12).digest()
