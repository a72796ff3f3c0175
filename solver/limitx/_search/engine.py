"""What each family's search offers to the rest of the library."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from limitx._base.errors import OptionError
from limitx._games.aims import Aim
from limitx._games.game import Game, Move, Turn
from limitx._search.networks import Network
from limitx._search.options import SearchOptions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Count(NamedTuple):
    """How well a chance of a tile game is known."""

    margin: float  # half its 95% interval; 0 when it is exact
    deals: int  # that were played out; 0 when it is exact, or modelled on other moves


class Ranking(NamedTuple):
    moves: list[tuple[str, float, int, bool]]  # (move, the mover's value, depth, exact), best first
    nodes: int
    aimed: dict[str, tuple[float, Count]] | None = None  # with the mean, if that is not the value


class Estimate(NamedTuple):
    values: tuple[float, ...]  # by seat
    depth: int
    exact: bool
    nodes: int
    counts: tuple[Count, ...] = ()  # by seat, for the chances of a tile game


class Player(NamedTuple):
    label: str
    strategy: str  # "engine", "function", or the name of a baseline
    options: SearchOptions
    aim: Aim = "score"
    function: Callable[[Game, str], Move] | None = None

    def with_network(self, network: str | None) -> "Player":
        return self._replace(options=self.options._replace(network=network))


class Series(NamedTuple):
    """Games to play out. Each depends on the seed and its own number, and on no other game."""

    start: Game
    numbers: range
    seed: int
    deals: Sequence[Sequence[str]] | None  # one for each game, checked; in place of the seed
    players: tuple[Player, ...]
    rotates: bool  # then seat s of game i has player (s + i) % len(players), else player s
    threads: int
    luck: bool
    record: bool
    measure: Aim = "score"  # what the results give, whatever each player aims for
    lead: int = 0  # the player whom the results are about
    run: bytes = b""  # the same in all parts of one series, which may then share work
    engines: "Sequence[Engine]" = ()  # for each player; loaded where the games are played

    @property
    def leader(self) -> Player:
        return self.players[self.lead]

    def shifts(self, games: int) -> "NDArray[np.int64]":
        """For each of the first `games` games, the player who has the first seat."""
        import numpy as np

        numbers = self.numbers.start + np.arange(games, dtype=np.int64)
        return numbers % (len(self.players) if self.rotates else 1)


class Outcomes(NamedTuple):
    """Each array is indexed [game, player], in the order of `Series.players`, not of the seats."""

    values: "NDArray[np.float64]"  # the final score, or the share of the win
    parts: "dict[str, NDArray[np.int32]]"
    luck: "NDArray[np.float64] | None"  # has mean zero; only if asked for
    histories: list[list[Turn]] | None  # the turns after `Series.start`; only if asked for
    nodes: int
    seconds: float = 0  # left to the caller of `Engine.play`


class Engine(ABC):
    """A network and the searches over it. Immutable, so threads may share one."""

    NEWEST_LAYOUT: ClassVar[int]  # of a network; every earlier one can be played too
    BASELINES: ClassVar[tuple[str, ...]] = ()  # the other strategies that `play` has

    # In the unit of `rank`: an estimated gap that a deeper search reverses once in some 100 moves.
    noise: float

    @abstractmethod
    def __init__(self, network: Network, kernel: str) -> None:
        """Raises ValueError or KeyError if the network's shape and weights do not fit."""

    @staticmethod
    @abstractmethod
    def kernels() -> list[str]:
        """The kernels that this CPU can run, fastest first."""

    @abstractmethod
    def rank(self, game: Game, draw: str, options: SearchOptions) -> Ranking:
        """Every move for a draw that `game.check_draw` returned. May raise OutOfReachError."""

    @abstractmethod
    def value(self, game: Game, options: SearchOptions) -> Estimate:
        """The position before the draw, or a finished game. May raise OutOfReachError."""

    def rank_for(
        self, game: Game, draw: str, aim: Aim, options: SearchOptions, watched: Sequence[str]
    ) -> Ranking:
        """`rank` for the win at a table of a tile game, or for so many points on one board.

        The `watched` moves are counted as carefully as the best.
        """
        raise OptionError(f"the engine for {game.name} cannot aim for {aim}")

    def value_for(self, game: Game, aim: Aim, options: SearchOptions) -> Estimate:
        """`value` for such an aim. At a table all play for their mean, which treats them alike."""
        raise OptionError(f"the engine for {game.name} cannot aim for {aim}")

    @abstractmethod
    def play(self, series: Series) -> Outcomes:
        """Plays whole games, in one call into the core. This engine measures the luck."""
