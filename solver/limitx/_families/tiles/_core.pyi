"""The binding of the tile games' C core.

A tile is `16 * vertical rank + 4 * rising rank + falling rank`, a cell is its index in
`Rules.cells`, and a board is one byte for each cell: a tile, or `EMPTY`. Arguments that the core
could not work with raise ValueError; messages for users are the caller's job.
"""

from collections.abc import Container
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

# The fields of SearchOptions.
Limits: TypeAlias = tuple[int, float | None, bool, int, int, object]

EMPTY: int
LAYOUT: int
FACT_COUNT: int  # the first features, which are all that layout 1 had
ODDS_COUNT: int  # the next, which layouts 2 and 3 added
OTHER_SCORING_COUNT: int  # the next, which only another way of scoring has
SILVER_POINTS: int
GOLD_POINTS: int
MAX_DEPTH: int
WIDTH_STEP: int
SAMPLE_BYTES: int

class OutOfReach(ValueError): ...

def kernels() -> list[str]:
    """The kernels this CPU can run, fastest first."""

class Cell(NamedTuple):
    name: str
    column: int  # from 0 at the left, within its own board
    half_row: int  # from 0 at the top of its own board; vertical neighbours are 2 apart
    scrapyard: bool

class Line(NamedTuple):
    direction: int  # 0 vertical, 1 rising, 2 falling
    cells: tuple[int, ...]  # top to bottom, or left to right
    scrapyard: bool

class Tile(NamedTuple):
    numbers: tuple[int, int, int]
    symbol: str | None  # "sun" or "moon"; None in a game without rays
    bonus: int  # GOLD_POINTS, SILVER_POINTS or 0

class LineStanding(NamedTuple):
    numbers: tuple[int, ...]  # that can still complete it, given the bag; () if dead or complete
    needed: int  # empty cells
    points: int  # number times length once complete, else 0
    ray: tuple[str, ...]  # symbols with which it can still become a ray longer than the best

class Standing(NamedTuple):
    lines: int
    bonus: int
    ray: int
    scrapyard: int  # the penalty, from the moment the ScrapYard is full; else 0
    scrapyard_state: str | None  # "open", "safe" or "lost"; None in a game without one
    scrapyard_routes: tuple[int, int, int]  # what counts of the lines, the silver and the gold
    scrapyard_points: int
    line_standings: tuple[LineStanding, ...]  # in the order of Rules.lines
    bonus_earned: dict[int, int]  # by cell, for every bonus tile on either board

class Rules:
    def __init__(self, book: bytes) -> None:
        """`book` is the RuleBook of csrc/tiles/rules/rules.h."""
    @property
    def cells(self) -> tuple[Cell, ...]: ...
    @property
    def lines(self) -> tuple[Line, ...]: ...
    @property
    def tiles(self) -> dict[int, Tile]: ...
    @property
    def scrapyard_target(self) -> int: ...
    @property
    def scrapyard_penalty(self) -> int: ...
    @property
    def scrapyard_lines_counted(self) -> int: ...
    @property
    def scrapyard_tiles_counted(self) -> tuple[tuple[int, int], ...]:
        """For each metal: its bonus, and how many such tiles count together."""
    @property
    def ray_points_per_tile(self) -> int: ...
    @property
    def rays_by_symbol(self) -> bool: ...
    @property
    def scrapyard_adds_up(self) -> bool: ...
    def standing(self, board: bytes) -> Standing: ...

class Played(NamedTuple):
    cells: bytes  # uint8 [game][move]: where each tile of the deal went
    parts: bytes  # int32 [game][4]: lines, bonus, ray, scrapyard
    luck: bytes  # float64 [game]: has mean zero, so subtract it from the score; 0 unless asked for
    nodes: int

class FirstMoves:
    """Lets calls of `Engine.play` with one board and limits search each first tile only once."""

class Engine:
    """A network and the searches over it. Immutable: any number of threads may share one."""

    def __init__(
        self,
        rules: Rules,
        gated: bool,
        width: int,
        rounds: int,
        weights: bytes | memoryview,
        kernel: str,
        search: dict[str, float],
        reach: NamedTuple,
    ) -> None:
        """`weights` are little-endian float32; a wrong count or a NaN raises ValueError.

        The last two are the Tuning and the Reach of csrc/tiles/search/tuning.h.
        """
    def appoint(self, deputy: Engine) -> None:
        """To play its play-outs at a table. Only the first call counts; make it before those."""
    def rank(
        self, board: bytes, tile: int, limits: Limits, only_best: bool = False
    ) -> tuple[list[tuple[int, float, int, bool]], int]:
        """Every empty cell as (cell, expected final score, depth, exact), best first; and nodes."""
    def value(self, board: bytes, limits: Limits) -> tuple[float, int, bool, int]:
        """(Expected final score, depth, exact, nodes) before the draw; a full board is allowed.

        It is the mean, over the tiles left, of the best value that `rank` gives at that depth.
        """
    def play(
        self, board: bytes, deals: bytes, limits: Limits, luck: bool, known: FirstMoves
    ) -> Played:
        """Fills `board` once for each deal (one tile for each empty cell) with `rank`'s best moves.

        Threads take whole games.
        """
    def self_play(
        self,
        seed: int,
        first_game: int,
        books: bytes,  # a RuleBook for each game
        drifts: bytes,  # a double for each turn of each game
        temperature: float,
        trace_decay: float,
        threads: int,
    ) -> tuple[bytearray, list[tuple[float, int, int, int, int]], list[list[float]]]:
        """Samples of `SAMPLE_BYTES`; each game's strength and score's parts; its surprises."""
    def gradient(
        self, samples: bytes, gradient: NDArray[np.float32], threads: int
    ) -> tuple[float, float, float, float]:
        """Fills `gradient`; returns the means of `Losses` in csrc/tiles/training/gradient.h."""

class Prospects(NamedTuple):
    """Each innermost list holds the points of every game."""

    parts: list[list[int]]  # lines, bonus, ray, scrapyard
    lines: list[list[int]]  # in the order of Rules.lines
    bonus_tiles: dict[int, list[int]]  # by tile: what it earned on the main board
    complete: bool  # every order of the draws was played, and perfectly

def prospects(engine: Engine, board: bytes, threads: int) -> Prospects:
    """Fills `board`, which may be full, at depth 1 on deals that depend only on its tiles."""

class WeightBlocks(NamedTuple):
    """Where each block of a network's weights starts; see csrc/tiles/network/weights.h."""

    embeddings: int
    matrices: int
    biases: int
    value_head: int
    move_head: int
    bag_head: int
    total: int
    phases: int  # each block after the embeddings has an equal part for each
    width: int

def weight_blocks(width: int, rounds: int) -> WeightBlocks: ...

# In these, the first of `boards` is the player's. `aim` is "win" with rivals, else the least score.
# `carried` has the points that each board brings from earlier rounds, or is empty.

_Chance = tuple[float, float, int]  # its value, margin and deals; see csrc/tiles/table/table.h

def rank_for(
    engine: Engine,
    boards: tuple[bytes, ...],
    tile: int,
    aim: str | int,
    limits: Limits,
    watched: Container[int] = (),
    carried: tuple[int, ...] = (),
) -> tuple[list[tuple[int, float, int, _Chance]], int]:
    """Every empty cell as (cell, expected score, its depth, chance), best first; and nodes.

    Rivals may have placed `tile` already. `watched` cells are counted as carefully as the best.
    """

def value_for(
    engine: Engine,
    boards: tuple[bytes, ...],
    pending: int | None,
    aim: str | int,
    limits: Limits,
    carried: tuple[int, ...] = (),
) -> tuple[list[_Chance], int, int]:
    """(Each board's chance, depth, nodes), once all have placed the `pending` tile."""

def play_table(
    players: tuple[tuple[Engine, str | int, Limits], ...],
    boards: tuple[bytes, ...],
    deals: bytes,
    seed: int,
    first_number: int,
    threads: int,
    carried: tuple[int, ...] = (),
) -> Played:
    """`Engine.play` for a player on each board, who has an aim or is "score" or "noisy".

    The cells are [game][move][seat] and the parts [game][seat][4]. There is no luck.
    """

def values_by_draw(engine: Engine, board: bytes) -> dict[int, float]:
    """For each tile of the bag, the value at depth 1 by which `Engine.play` measures luck."""
