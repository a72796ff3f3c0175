"""Playing a long series of games piece by piece: on threads, in processes or on a cluster."""

import os
from collections.abc import Generator, Iterator, Sequence
from itertools import zip_longest
from time import perf_counter
from typing import Any, TypeAlias

import numpy as np

from limitx._base.errors import OptionError
from limitx._model.registry import family_of
from limitx._parallel.chunks import MAX_CHUNK_ITEMS, Done, in_order
from limitx._parallel.opening import open_workers
from limitx._search.engine import Outcomes, Series
from limitx._search.loading import engine_for
from limitx._simulation.referee import Referee

_CHUNK_SECONDS = 0.5  # long enough that threads rarely wait for one another, short for progress
_SLOW_GAME_SECONDS = 0.25

# The same games with other players: one series, or the two of a comparison. They advance in step,
# so that a comparison has whole pairs whenever it is stopped.
Ways: TypeAlias = Sequence[Series]
Piece: TypeAlias = list[Outcomes]  # of some consecutive games, for each of the ways

_Deal = Sequence[str] | None


def play_series(ways: Ways, done: int, scheduler: str | None) -> Generator[Piece, None, None]:
    """All but the first `done` games, in order, each piece as soon as it is known."""
    ways = [series._replace(run=os.urandom(16)) for series in ways]
    count, threads = len(ways[0].numbers), ways[0].threads
    size, loaded = threads, list(map(_loaded, ways))
    if any(player.strategy == "function" for series in ways for player in series.players):
        if scheduler is not None:
            raise OptionError(
                "a function plays in this process alone, so it cannot use a scheduler; to share "
                "out the games, start each machine at another first game"
            )
        yield from _play_singly(loaded, done)
        return
    while done < count and scheduler is None:
        piece = _play([_part(series, slice(done, done + size)) for series in loaded])
        seconds = sum(outcomes.seconds for outcomes in piece)
        yield piece
        done += size
        # Threads wait for the last game of each chunk, which costs much if it holds few games.
        if threads > 1 and seconds * threads / size > _SLOW_GAME_SECONDS:
            break
        if seconds < _CHUNK_SECONDS:
            size = min(2 * size, MAX_CHUNK_ITEMS)
    if done < count:
        yield from _play_on_workers([_part(each, slice(done, None)) for each in ways], scheduler)


def _loaded(series: Series) -> Series:
    networks = (player.options.network for player in series.players)
    return series._replace(engines=[engine_for(series.start._rules, path) for path in networks])


def _play(ways: Ways) -> Piece:
    piece = []
    for series in reversed(ways):  # a change is likelier to be refused than the base
        started = perf_counter()
        outcomes = series.engines[0].play(series) or _refereed(series)
        piece.append(outcomes._replace(seconds=perf_counter() - started))
    return piece[::-1]


def _refereed(series: Series) -> Outcomes:
    referee = family_of(series.start._rules).referee() or Referee
    games = range(len(series.numbers))
    return _joined([referee(_part(series, slice(i, i + 1))).play() for i in games])


def _play_singly(ways: Ways, done: int) -> Iterator[Piece]:
    """A function may fail in any game, and those before it must not go down with it."""
    count = len(ways[0].numbers)
    while done < count:
        games: list[Piece] = []
        deadline = perf_counter() + _CHUNK_SECONDS
        try:
            while done < count and (not games or perf_counter() < deadline):
                games.append(_play([_part(series, slice(done, done + 1)) for series in ways]))
                done += 1
        finally:
            if games:
                yield list(map(_joined, zip(*games, strict=True)))


def _joined(parts: Sequence[Outcomes]) -> Outcomes:
    first, luck = parts[0], [each.luck for each in parts if each.luck is not None]
    return Outcomes(
        np.concatenate([each.values for each in parts]),
        {name: np.concatenate([each.parts[name] for each in parts]) for name in first.parts},
        np.concatenate(luck) if luck else None,
        first.histories and [history for each in parts for history in each.histories or ()],
        sum(each.nodes for each in parts),
        sum(each.seconds for each in parts),
    )


def _part(series: Series, games: slice) -> Series:
    return series._replace(
        numbers=series.numbers[games], deals=series.deals and series.deals[games]
    )


def _play_on_workers(ways: Ways, scheduler: str | None) -> Iterator[Piece]:
    def blocks() -> Iterator[list[tuple[int, _Deal]]]:
        for first in range(0, len(ways[0].numbers), MAX_CHUNK_ITEMS):
            part = _part(ways[0], slice(first, first + MAX_CHUNK_ITEMS))
            yield list(zip_longest(part.numbers, part.deals or ()))

    networks = [player.options.network for series in ways for player in series.players]
    with open_workers(scheduler, ways[0].threads, networks) as workers:
        common = []
        for series in ways:
            players = tuple(
                player._replace(options=player.options.share(workers.sharing))
                for player in series.players
            )
            common.append(series._replace(players=players, threads=1, deals=None))
        yield from in_order(workers, _play_chunk, common, blocks())


def _play_chunk(*arguments: Any) -> Done[Piece]:
    """The arguments begin with the network of each player of each way."""
    *networks, ways, games, _allowance = arguments
    numbers = range(games[0][0], games[-1][0] + 1)
    deals = [deal for _, deal in games if deal is not None] or None
    local = []
    for series in ways:
        players = tuple(player.with_network(networks.pop(0)) for player in series.players)
        local.append(series._replace(numbers=numbers, deals=deals, players=players))
    piece = _play(list(map(_loaded, local)))
    return Done(piece, len(games), sum(outcomes.seconds for outcomes in piece))
