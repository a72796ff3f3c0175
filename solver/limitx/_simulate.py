"""Playing many games, and what they say about the players."""

import json
import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from time import perf_counter
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from limitx._deals import Deals, check_deals
from limitx._engine import Engine, Outcomes, Player, Series, engine_for
from limitx._errors import OptionError, RuleError, quoted, whole_number
from limitx._files import FilePath, replacing
from limitx._game import Game, Turn
from limitx._gamefile import new
from limitx._limits import MAX_SEED, Limits, search_limits

DEFAULT_GAMES = 100
MAX_GAMES = 100_000_000

_CHUNK_SECONDS = 0.5  # long enough that threads rarely wait for one another, short for progress
_MAX_CHUNK_GAMES = 4096
_Z_95 = 1.959964


@dataclass(frozen=True, eq=False)
class PlayerResult:
    """How one player did. Each array has an entry for each game, in order."""

    name: str
    values: NDArray[np.float64]  # final scores, or shares of the win
    parts: dict[str, NDArray[np.int32]]  # of the score
    luck: NDArray[np.float64] | None  # what the draws gave or took; zero on average

    @property
    def mean(self) -> float:
        return float(self.values.mean())

    @property
    def sd(self) -> float | None:
        """The standard deviation of one game; None after a single game."""
        return float(self.values.std(ddof=1)) if len(self.values) > 1 else None

    @property
    def ci95(self) -> tuple[float, float] | None:
        """The 95% confidence interval of the mean, by the normal approximation."""
        if (sd := self.sd) is None:
            return None
        margin = _Z_95 * sd / math.sqrt(len(self.values))
        return self.mean - margin, self.mean + margin

    @property
    def luck_adjusted(self) -> "PlayerResult | None":
        """The same games less their luck: the same expected mean, with a narrower interval."""
        if self.luck is None:
            return None
        return PlayerResult(self.name, self.values - self.luck, {}, None)

    def to_dict(self) -> dict[str, Any]:
        parts = {name: float(points.mean()) for name, points in self.parts.items()}
        data = {**self._summary(), "parts": parts}
        if adjusted := self.luck_adjusted:
            data["luck_adjusted"] = adjusted._summary()
        return data

    def _summary(self) -> dict[str, Any]:
        return {"mean": self.mean, "sd": self.sd, "ci95": self.ci95 and list(self.ci95)}


@dataclass(frozen=True, eq=False)
class Simulation:
    """The results of `simulate`. `values`, `mean`, `sd` and `ci95` are the first player's."""

    start: Game
    players: tuple[PlayerResult, ...]
    seed: int | None  # None when deals were given
    nodes: int
    seconds: float

    @property
    def games(self) -> int:
        return len(self.values)

    @property
    def values(self) -> NDArray[np.float64]:
        return self.players[0].values

    @property
    def mean(self) -> float:
        return self.players[0].mean

    @property
    def sd(self) -> float | None:
        return self.players[0].sd

    @property
    def ci95(self) -> tuple[float, float] | None:
        return self.players[0].ci95

    def to_dict(self) -> dict[str, Any]:
        """What `limitx simulate --json` prints."""
        return {
            "game": self.start.name,
            "games": self.games,
            "seed": self.seed,
            **self.players[0].to_dict(),
            "players": [{"name": player.name, **player.to_dict()} for player in self.players],
            "nodes": self.nodes,
            "seconds": self.seconds,
        }


def simulate(
    game: str | Game,
    *,
    games: int | None = None,
    seed: int | None = None,
    deals: Deals | None = None,
    first: int = 0,
    players: int | Sequence[str] | None = None,
    luck: bool = False,
    out: FilePath | None = None,
    progress: Callable[[int, int], None] | None = None,
    depth: int | None = None,
    time: float | None = None,
    exact: bool = False,
    threads: int | None = None,
    network: FilePath | None = None,
    cache_mb: int | None = None,
) -> Simulation:
    """Plays games to the end, from the beginning of the game named or from a given position.

    The draws come from `seed` (0 by default) or from `deals`, a file or a list. Games are numbered
    from `first`, and each depends only on its number, so a run can be split up at will.

    `players` is a number of engines, or has an entry for each seat: "engine", "engine:2" for a
    depth of its own, or in Level X "greedy" or "random". They change seats from game to game.
    `out` gets a one-line game file for each game; `progress` is called with (done, all).
    """
    limits = search_limits(depth, time, exact, threads, cache_mb)
    start, labels = _seat(game, players)
    engine = engine_for(start.name, network)
    seated = tuple(_player(label, limits, engine) for label in labels)
    first = whole_number("first", first, 0, 10**15)
    if games is not None:
        games = whole_number("games", games, 1, MAX_GAMES)
    if deals is None:
        seed, dealt = whole_number("seed", 0 if seed is None else seed, 0, MAX_SEED), None
    elif seed is None:
        dealt = check_deals(deals, start, engine, first, games)
        games = len(dealt)
        if isinstance(deals, (str, os.PathLike)) and out and _same_file(deals, out):
            raise OptionError(f"{out}: writing the games here would overwrite the deals")
    else:
        raise OptionError("give either a seed or deals, not both")
    numbers = range(first, first + (games or DEFAULT_GAMES))
    record = out is not None
    series = Series(start, numbers, seed or 0, dealt, seated, limits.threads, luck, record)

    started = perf_counter()
    chunks: list[Outcomes] = []
    done = 0
    with nullcontext() if out is None else replacing(out) as file:
        for outcomes in _play_in_chunks(engine, series):
            if file and outcomes.histories:
                _write_games(file, start, outcomes.histories)
            chunks.append(outcomes._replace(histories=None))
            done += len(outcomes.values)
            if progress:
                progress(done, len(numbers))
    results = tuple(_gather(label, index, chunks) for index, label in enumerate(labels))
    nodes = sum(chunk.nodes for chunk in chunks)
    return Simulation(start, results, seed, nodes, perf_counter() - started)


def _same_file(one: FilePath, other: FilePath) -> bool:
    return os.path.exists(other) and os.path.samefile(one, other)


def _seat(game: str | Game, players: int | Sequence[str] | None) -> tuple[Game, list[str]]:
    """The start position, and a label for each of its seats."""
    if isinstance(players, str):
        players = players.replace(",", " ").split()
    count = len(players) if isinstance(players, Sequence) else players
    start = game if isinstance(game, Game) else new(game, players=count)
    if count not in (None, start.seats):
        raise OptionError(f"this game has {start.seats} seats, not {quoted(count)}")
    if start.finished:
        raise RuleError("the game is over, so there is nothing left to play")
    if isinstance(players, Sequence):
        return start, [str(player).strip().lower() for player in players]
    return start, ["engine"] * start.seats


def _player(label: str, limits: Limits, engine: Engine) -> Player:
    strategy, _, depth = label.partition(":")
    if label == "engine" or label in engine.BASELINES:
        return Player(label, label, limits)
    if strategy == "engine" and depth.isdecimal() and len(depth) < 9:
        own = search_limits(depth=int(depth), threads=limits.threads)
        return Player(label, strategy, own._replace(cache_bytes=limits.cache_bytes))
    known = ", ".join(["engine", "engine:DEPTH", *engine.BASELINES])
    raise OptionError(f"there is no player {quoted(label)}; the players are {known}")


def _play_in_chunks(engine: Engine, series: Series) -> Iterator[Outcomes]:
    done, size = 0, series.threads
    while done < len(series.numbers):
        part = slice(done, done + size)
        deals = series.deals and series.deals[part]
        started = perf_counter()
        outcomes = engine.play(series._replace(numbers=series.numbers[part], deals=deals))
        done += size
        if perf_counter() - started < _CHUNK_SECONDS or size < 8 * series.threads:
            size = min(2 * size, _MAX_CHUNK_GAMES)
        yield outcomes


def _write_games(file: BinaryIO, start: Game, histories: list[list[Turn]]) -> None:
    data = start.to_dict()
    for history in histories:
        file.write(json.dumps({**data, "moves": data["moves"] + history}).encode() + b"\n")


def _gather(label: str, index: int, chunks: list[Outcomes]) -> PlayerResult:
    values = np.concatenate([chunk.values[:, index] for chunk in chunks])
    parts = {
        name: np.concatenate([chunk.parts[name][:, index] for chunk in chunks])
        for name in chunks[0].parts
    }
    luck = [chunk.luck[:, index] for chunk in chunks if chunk.luck is not None]
    return PlayerResult(label, values, parts, np.concatenate(luck) if luck else None)
