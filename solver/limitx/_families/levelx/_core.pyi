"""The binding of Level X's C core.

A roll is an index into `ROLLS` and a move one into `MOVES`; tuples over rows follow `ROWS`.
Arguments that the core could not work with raise ValueError, TypeError or OverflowError; messages
for users are the caller's job.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

# The fields of SearchOptions.
Limits: TypeAlias = tuple[int, float | None, bool, int, int, object]
_Bytes: TypeAlias = bytes | bytearray | NDArray[np.uint8]

LAYOUT: int
PAIR_BYTES: int
WHOLE_WIN: int
MIN_PLAYERS: int
MAX_PLAYERS: int
ROWS: tuple[int, ...]  # 5 to 10
FIELDS: tuple[int, ...]  # of each row, X included
BONUSES: tuple[int, ...]  # in the order taken
ROLLS: tuple[tuple[int, ...], ...]  # the dice, ascending
CHANCES: tuple[float, ...]  # of each roll
MOVES: tuple[tuple[int, ...], ...]  # the rows stepped, ascending; the pass comes first

class ImpossiblePosition(ValueError):
    """Its arguments: the name of the fault, a seat, and the index of a row or a bonus tile."""

class OutOfReach(ValueError): ...

def kernels() -> list[str]:
    """The kernels this CPU can run, fastest first."""

def full_stacks(players: int) -> tuple[int, ...]: ...
def grouping(roll: int, move: int) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """Each die's face after turning, and its group (0 if unused); None if there is no way."""

def late_feature_weights(width: int) -> range:
    """The places of the weights for the features that layout 3 added."""

def threat_weights(width: int) -> range:
    """The places of the weights for the inputs of csrc/levelx/network/threats.h."""

def random_weights(width: int, seed: int) -> bytearray: ...

class Seat(NamedTuple):
    fields: tuple[int, ...]  # 0 is off the board
    chips: tuple[int, ...]
    bonuses: tuple[int, ...]

class Board:
    """A position that the rules allow. Immutable and hashable."""

    def __init__(self, seats: Sequence[Seat], to_move: int) -> None: ...
    @property
    def seats(self) -> tuple[Seat, ...]: ...
    @property
    def to_move(self) -> int: ...
    @property
    def stacks(self) -> tuple[int, ...]: ...
    @property
    def bonuses_left(self) -> tuple[int, ...]: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def last_round(self) -> bool:
        """Also true once the game is finished."""
    @property
    def finished(self) -> bool: ...
    @property
    def standing(self) -> tuple[float, ...]:
        """Each seat's share of the win if the game ended now."""
    @property
    def threats(self) -> list[float]:
        """The network's inputs of csrc/levelx/network/threats.h."""
    def moves(self, roll: int) -> list[int]: ...
    def play(self, roll: int, move: int) -> Board: ...

class Played(NamedTuple):
    shares: bytearray  # float64 [game][seat]
    points: bytearray  # int32 [game][seat]
    luck: bytearray  # float64 [game][seat]: has mean zero; 0 unless asked for
    turns: list[bytes]  # for each game: roll, move, roll, move...
    nodes: int

class Prospects(NamedTuple):
    """How the games ended for one seat. Each innermost list holds a number for every game."""

    shares: list[int]  # of WHOLE_WIN
    scores: list[int]
    best_rivals: list[int]  # the highest score of another seat
    turns: list[int]  # that it still had
    chips: list[list[int]]  # by row
    bonuses: list[list[int]]  # by tile: 1 if it holds it

class Engine:
    """A network and the searches over it. Immutable: any number of threads may share one."""

    def __init__(self, width: int, weights: _Bytes, kernel: str, gated: bool = True) -> None:
        """`weights` are little-endian float32; a wrong count or a NaN raises ValueError."""
    def rank(
        self, board: Board, roll: int, limits: Limits
    ) -> tuple[list[tuple[int, float, int, bool]], int]:
        """Every move as (move, the mover's share, depth, exact), best first; and nodes."""
    def value(self, board: Board, limits: Limits) -> tuple[tuple[float, ...], int, bool, int]:
        """(Shares, depth, exact, nodes) before the roll; a finished game is allowed.

        It is the mean, over the rolls, of the best move that `rank` gives at that depth.
        """
    def play(
        self,
        start: Board,
        players: Sequence[tuple[str, Limits, Engine]],
        seed: int,
        first: int,
        games: int,
        threads: int,
        luck: bool,
        rotate: bool,
    ) -> Played:
        """Plays the games numbered from `first`; this engine only measures the luck.

        With `rotate`, seat s of game n has player (s + n) % seats.
        """
    def prospects(self, before: Board, after: Board, threads: int) -> Prospects:
        """Plays on from `after` at depth 1, on fixed dice, for the seat to move in `before`."""
    def self_play(self, seed: int, first: int, games: int, threads: int) -> bytes:
        """The positions of self-play games and their twins, with targets: `PAIR_BYTES` a turn."""
    def gradient(
        self, pairs: _Bytes, gap_weight: float, out: NDArray[np.float32]
    ) -> tuple[float, float]:
        """Sets `out` to the gradient, and returns the mean squared error and that of the gaps."""

class Dice:
    """The rolls, and the random players' choices, that `Engine.play` has in one game."""

    def __init__(self, seed: int, number: int) -> None: ...
    def throw(self) -> int: ...
    def random_move(self, board: Board, roll: int) -> int: ...

def greedy_move(board: Board, roll: int) -> int: ...
def luck_of_roll(engine: Engine, board: Board, rolled: int) -> tuple[float, ...]:
    """By seat, how much better the roll is than the mean one, each played as depth 1 would."""
