"""What each family's search offers to the rest of the library."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from limitx._base.errors import OptionError
from limitx._model.aims import Aim
from limitx._model.game import Game, Move, Turn
from limitx._model.options import SearchOptions
from limitx._model.rules import Rules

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
    """The searches for one set of rules. Immutable, so threads may share one."""

    BASELINES: ClassVar[tuple[str, ...]] = ()  # players that its family has beside the usual ones

    # In the unit of a value: an estimated gap that a deeper search reverses once in some 100 moves.
    noise: float = 0
    kernel = "portable"
    checksum = ""  # of its network's file

    @classmethod
    @abstractmethod
    def load(cls, rules: Rules, path: str | None) -> Self:
        """With the network in that file, or else the shipped one."""

    @abstractmethod
    def rank(
        self, game: Game, draw: str, aim: Aim, options: SearchOptions, watched: Sequence[str]
    ) -> Ranking:
        """Every move for a draw that `game.check_draw` returned. May raise OutOfReachError.

        The `watched` moves are counted as carefully as the best.
        """

    def choose(self, game: Game, draw: str, aim: Aim, options: SearchOptions) -> Ranking:
        """As `rank`, but all moves after the first may be left out."""
        return self.rank(game, draw, aim, options, ())

    @abstractmethod
    def value(self, game: Game, aim: Aim, options: SearchOptions) -> Estimate:
        """The position before the draw, or a finished game. May raise OutOfReachError."""

    def play(self, series: Series) -> Outcomes | None:
        """Whole games in one call, their luck by this engine; None leaves them to a referee."""
        return None

    def check_luck(self, start: Game, aims: Sequence[Aim]) -> None:
        """Raises unless luck can be measured in games that are played for these aims."""
        raise OptionError(f"the engine for {start.name} does not measure luck")
