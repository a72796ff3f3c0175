"""A fixed set of searches: how fast they run here, and a fingerprint of their values."""

import hashlib
from dataclasses import asdict, dataclass
from typing import Any

from limitx._base.files import FilePath
from limitx._model.game import Game
from limitx._model.gamefile import new
from limitx._model.options import search_options, thread_count
from limitx._search.hints import hint
from limitx._search.loading import engine_for

_SEED = 1
_DEPTH = 3
_EVERY = 5  # turns between the positions searched to that depth
_LAST_TURNS = 4  # get the default search, which reaches the exact solver there
_MOST_TURNS = 500


@dataclass(frozen=True)
class Benchmark:
    """The result of `bench`."""

    game: str
    kernel: str
    threads: int
    searches: int
    nodes: int
    seconds: float
    fingerprint: str  # the same on every machine, kernel and thread count, for one network

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def bench(game: str, *, threads: int | None = None, network: FilePath | None = None) -> Benchmark:
    """Searches positions from one seeded game that the engine plays against itself."""
    threads, network = thread_count(threads), search_options(network=network).network
    start = new(game)
    turns = _self_play(start, network)
    searches: list[tuple[Game, str, int | None]] = [(*turn, _DEPTH) for turn in turns[::_EVERY]]
    searches += [(*turn, None) for turn in turns[-_LAST_TURNS:]]
    hints = [
        hint(position, draw, depth=depth, threads=threads, network=network)
        for position, draw, depth in searches
    ]
    # Node counts stay out of it: they depend on which thread fills the cache first.
    values = " ".join(f"{entry.move}={entry.value.hex()}" for one in hints for entry in one.moves)
    return Benchmark(
        game=start.name,
        kernel=engine_for(start._rules, network).kernel,
        threads=threads,
        searches=len(hints),
        nodes=sum(one.nodes for one in hints),
        seconds=sum(one.seconds for one in hints),
        fingerprint=hashlib.sha256(values.encode()).hexdigest()[:16],
    )


def _self_play(game: Game, network: FilePath | None) -> list[tuple[Game, str]]:
    turns: list[tuple[Game, str]] = []
    while not game.finished and len(turns) < _MOST_TURNS:
        draw = game.random_draw(_SEED)
        turns.append((game, draw))
        game = game.play(draw, hint(game, draw, depth=1, network=network).best)
    return turns
