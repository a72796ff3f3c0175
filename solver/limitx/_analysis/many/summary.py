"""Reviewing many games on all cores or a cluster, and summing them up."""

import io
import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import chain
from time import perf_counter
from typing import BinaryIO, Unpack

from limitx._analysis.many.page import write_page
from limitx._analysis.many.record import Mistake, Section, SummaryRecord
from limitx._analysis.many.sources import Source, count_entries, entries_of
from limitx._analysis.many.tasks import Digest, Settings, review_entries
from limitx._analysis.review_page import save_page
from limitx._analysis.review_record import ROW_COLUMNS
from limitx._analysis.tally import PlayerTally
from limitx._analysis.why.explain import explain_moves
from limitx._base.files import FilePath, check_overwrite, protect_inputs, replacing
from limitx._model.aims import Aim, read_aim
from limitx._model.options import Search, SearchOptions, move_count, search_options, spelt_out
from limitx._model.rules import Rules
from limitx._model.seats import name_key
from limitx._parallel.chunks import in_order
from limitx._parallel.opening import open_workers
from limitx._render.rows import heading_line
from limitx._search.networks import is_own, read_network

MOST_MESSAGES = 20  # errors that are kept
MOST_NAMES = 200  # in one kind of game; further ones are summed up as one

_OTHERS = "(all others)"
_HEADING = heading_line(["source", *ROW_COLUMNS])


@dataclass(frozen=True, repr=False)
class ReviewSummary(SummaryRecord):
    """The result of `review_games`."""

    def to_html(self) -> str:
        """One page with plots and boards, which needs no other file and no script."""
        return write_page(self)

    def save_html(self, path: FilePath, *, force: bool = False) -> None:
        """Only with `force` does it replace a file that is not such a page."""
        save_page(self.to_html(), path, force)

    def __repr__(self) -> str:
        return f"<ReviewSummary, games: {self.games:,}, failed: {self.failed:,}>"


@spelt_out
def review_games(
    games: Source | Iterable[Source],
    *,
    csv: FilePath | BinaryIO | None = None,
    force: bool = False,
    top: int = 5,
    why: bool = False,
    aim: str | int | None = None,
    player: int | str | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int | None], None] | None = None,
    **search: Unpack[Search],
) -> ReviewSummary:
    """Reviews many games, and sums up each player's losses. A bad game fails alone.

    `games` holds games, paths and binary streams; a file has one game, or one on each line. `csv`
    gets a row for each move, and replaces anything but such rows only with `force`. A game that is
    given again counts once. The `top` costliest moves are kept, and with `why` explained.
    `progress` is called with (games done, all), where all may be None. The rest is as for `review`.
    """
    started = perf_counter()
    options = search_options(**search)
    shared = options if scheduler is None else options._replace(threads=1)  # one core for a task
    wanted = None if aim is None else read_aim(aim)
    settings = Settings(shared, wanted, player, move_count(top), csv is not None)
    if is_own(network := options.network):
        read_network(network)  # raises now what would fail every game
    several = isinstance(games, Iterable) and not isinstance(games, (str, bytes, io.IOBase))
    sources = games if several and isinstance(games, Iterable) else [games]
    total, tally = count_entries(sources), _Tally(settings.top)
    report = progress or (lambda *_: None)
    with ExitStack() as stack:
        if isinstance(csv, (str, os.PathLike)):
            listed = sources if isinstance(sources, (list, tuple)) else ()
            protect_inputs(
                [csv], [network, *(s for s in listed if isinstance(s, (str, os.PathLike)))]
            )
            check_overwrite(csv, force, lambda file: file.readline(len(_HEADING)) == _HEADING)
            csv = stack.enter_context(replacing(csv))
        workers = stack.enter_context(open_workers(scheduler, shared.threads, [network]))
        if csv is not None:
            csv.write(_HEADING)
        report(0, total)
        digests = in_order(workers, review_entries, settings, entries_of(sources))
        for done, digest in enumerate(chain.from_iterable(digests), 1):
            if tally.add(digest) and csv is not None and isinstance(digest, Digest):
                csv.write(digest.rows)
                csv.flush()
            report(done, total)
    sections = [
        Section(
            *kind, each.games, each.figures(), each.explained(options) if why else each.costliest
        )
        for kind, each in tally.kinds.items()
    ]
    reviewed, seconds = sum(section.games for section in sections), perf_counter() - started
    counts = tally.unfinished, tally.repeated, tally.skipped, tally.failed
    return ReviewSummary(reviewed, *counts, tally.errors, seconds, sections)


class _KindTally:
    def __init__(self, rules: Rules) -> None:
        self.games = 0
        self.players: dict[str, PlayerTally] = defaultdict(lambda: PlayerTally(rules))
        self.costliest: list[Mistake] = []
        self._names: dict[str, str] = {}  # each player's, as it was first spelt

    def add(self, digest: Digest, top: int) -> None:
        self.games += 1
        for sitting in digest.sittings:
            if len(self._names) < MOST_NAMES:
                self._names.setdefault(name_key(sitting.name), sitting.name)
            self.players[self._names.get(name_key(sitting.name), _OTHERS)].add(sitting, digest.when)
        both = self.costliest + digest.costliest
        self.costliest = sorted(both, key=lambda mistake: mistake.move._cost, reverse=True)[:top]

    def figures(self) -> dict[str, dict[str, object]]:
        return {name: player.to_dict() for name, player in self.players.items()}

    def explained(self, options: SearchOptions) -> list[Mistake]:
        return [
            Mistake(place, replace(move, why=explain_moves(move.hint, entries, options)))
            for place, move in self.costliest
            for entries in [[move.hint.moves[0], move.played]]
        ]


class _Tally:
    def __init__(self, top: int) -> None:
        self.kinds: dict[tuple[Rules, Aim], _KindTally] = {}
        self.unfinished = self.repeated = self.skipped = self.failed = 0
        self.errors: list[str] = []
        self._top = top
        self._seen: set[bytes] = set()

    def add(self, digest: Digest | str | None) -> bool:
        """Whether it is a game that counts."""
        if digest is None:
            self.skipped += 1
        elif isinstance(digest, str):
            self.failed += 1
            self.errors = [*self.errors, digest][:MOST_MESSAGES]
        elif digest.identity in self._seen:
            self.repeated += 1
        else:
            self._seen.add(digest.identity)
            self.unfinished += not digest.finished
            self.kinds.setdefault(digest.kind, _KindTally(digest.kind[0])).add(digest, self._top)
            return True
        return False
