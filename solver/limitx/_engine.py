"""What each family's search offers to the rest of the library, and the engines in use.

A family's module `engine` has a subclass of `Engine`, also named `Engine`.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from limitx._errors import FileError, OptionError, located, quoted
from limitx._files import FilePath, file_errors
from limitx._game import Game, Turn
from limitx._limits import Limits
from limitx._network import Network, read_network, shipped_network
from limitx._registry import family_module

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Ranking(NamedTuple):
    moves: list[tuple[str, float, int, bool]]  # (move, the mover's value, depth, exact), best first
    nodes: int


class Estimate(NamedTuple):
    values: tuple[float, ...]  # by seat
    depth: int
    exact: bool
    nodes: int


class Player(NamedTuple):
    label: str
    strategy: str  # "engine", or one of Engine.BASELINES
    limits: Limits


class Series(NamedTuple):
    """Games to play out. Each depends on the seed and its own number, and on no other game.

    In game `i`, seat `s` is taken by `players[(s + i) % len(players)]`.
    """

    start: Game
    numbers: range
    seed: int
    deals: Sequence[Sequence[str]] | None  # one for each game, checked; in place of the seed
    players: tuple[Player, ...]
    threads: int
    luck: bool
    record: bool
    run: bytes = b""  # the same in all parts of one series, which may then share work


class Outcomes(NamedTuple):
    """Each array is indexed [game, player], in the order of `Series.players`, not of the seats."""

    values: "NDArray[np.float64]"  # the final score, or the share of the win
    parts: "dict[str, NDArray[np.int32]]"
    luck: "NDArray[np.float64] | None"  # has mean zero; only if asked for
    histories: list[list[Turn]] | None  # the turns after `Series.start`; only if asked for
    nodes: int


class Engine(ABC):
    """A network and the searches over it. Immutable, so threads may share one."""

    LAYOUT: ClassVar[int]  # of the features that this build of the core computes
    BASELINES: ClassVar[tuple[str, ...]] = ()  # strategies that need no search

    @abstractmethod
    def __init__(self, network: Network, kernel: str) -> None:
        """Raises ValueError or KeyError if the network's shape and weights do not fit."""

    @staticmethod
    @abstractmethod
    def kernels() -> list[str]:
        """The kernels that this CPU can run, fastest first."""

    @abstractmethod
    def rank(self, game: Game, draw: str, limits: Limits) -> Ranking:
        """Every move for a draw that `game.check_draw` returned. May raise OutOfReachError."""

    @abstractmethod
    def value(self, game: Game, limits: Limits) -> Estimate:
        """The position before the draw, or a finished game. May raise OutOfReachError."""

    @abstractmethod
    def play(self, series: Series) -> Outcomes:
        """Plays whole games, in one call into the core."""

    def check_deal(self, start: Game, draws: Sequence[object]) -> Sequence[str]:
        """All the draws from `start` to the end of the game, in the standard spelling."""
        raise OptionError(f"a game of {start.name} has no fixed length, so it takes no deals")


def engine_for(game: str, network: FilePath | None) -> Engine:
    """The engine for a game, loaded once for each process and version of the network file."""
    kernel = os.environ.get("LIMITX_KERNEL")
    if network is None:
        return _load(game, None, None, kernel)
    network = os.fspath(network)
    with file_errors(network, "read"):
        status = os.stat(network)
    version = (status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size)
    return _load(game, network, version, kernel)


def kernel_for(game: str) -> str:
    """The kernel that LIMITX_KERNEL names, or else the fastest."""
    available = _engine_class(game).kernels()
    wanted = os.environ.get("LIMITX_KERNEL", "").strip().lower() or available[0]
    if wanted not in available:
        raise OptionError(
            f"LIMITX_KERNEL is {quoted(wanted)}, but this CPU runs only {', '.join(available)}"
        )
    return wanted


def _engine_class(game: str) -> type[Engine]:
    found: type[Engine] = family_module(game, "engine").Engine
    return found


@lru_cache(maxsize=16)
def _load(game: str, path: str | None, _version: object, _kernel: str | None) -> Engine:
    path = shipped_network(game) if path is None else path
    engine_class, kernel, network = _engine_class(game), kernel_for(game), read_network(path)
    with located(path):
        if network.game != game:
            raise FileError(f"this network plays {quoted(network.game)}, not {quoted(game)}")
        if network.layout != engine_class.LAYOUT:
            raise FileError(
                f"this network has feature layout {network.layout}, but this version of limitx "
                f"uses layout {engine_class.LAYOUT}; upgrade limitx"
            )
        try:
            return engine_class(network, kernel)
        except (ValueError, KeyError, OverflowError) as error:
            raise FileError(f"the network's shape and weights do not fit ({error})") from None
