"""Limit and Take It Easy for Gymnasium: many boards in step, or a single one."""

from collections.abc import Sequence
from typing import Any, TypeAlias, cast

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from limitx._base.errors import OptionError, RuleError, quoted, whole_number
from limitx._families.tiles._core import EMPTY
from limitx._families.tiles.deals import seeded_deals
from limitx._families.tiles.game import TileGame
from limitx._families.tiles.notation import DIRECTIONS, Notation
from limitx._model.gamefile import new
from limitx._model.options import MAX_SEED
from limitx.envs._core import Boards
from limitx.envs._pictures import MODES, checked_mode, rendered
from limitx.envs._starts import start_in

MAX_BOARDS = 1_000_000

Array: TypeAlias = NDArray[Any]
Info: TypeAlias = dict[str, Any]
Seeds: TypeAlias = int | Sequence[int | None] | None


def tile_observation(game: TileGame, draw: str | None) -> Array:
    tiles = [game.board.get(cell.name) for cell in game.cells] + [draw and game.tile(draw)]
    return np.array([tile.numbers if tile else (0,) * len(DIRECTIONS) for tile in tiles], np.uint8)


class TileVectorEnv(VectorEnv[Array, Array, Array]):
    """After `reset(seed=S)` the boards play the games of `simulate(seed=S)`, in their order.

    Every game has the same length, so all end on one step and begin again on the next.
    """

    metadata = {  # noqa: RUF012 - Gymnasium declares it
        "render_modes": MODES,
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        rules: Info | None = None,
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_BOARDS)
        self.render_mode = checked_mode(render_mode)
        self._opening = self._start = cast(TileGame, new(game, rules=rules))
        self.moves = self._notation.cell_names
        highest = max(max(tile.numbers) for tile in self._notation.tiles.values())
        self._shape = (len(self.moves) + 1, len(DIRECTIONS))
        self.single_observation_space = spaces.Box(0, highest, self._shape, np.uint8)
        self.single_action_space = spaces.Discrete(len(self.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._seeds: list[int] = []  # one that the boards share, or one for each
        self._rounds = 0  # of games dealt since then
        self._deals = b""  # by board: the tiles of the start position, then those to draw
        self._cells: list[bytearray] = []  # for each of those that is placed, by board
        self._begun: Boards | None = None

    @property
    def np_random(self) -> np.random.Generator:
        return super().np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        """All tiles not yet seen come from it, so a copy can have a future of its own."""
        self._np_random, self._np_random_seed, self._seeds = generator, -1, []
        if self._begun is None:
            return
        seen = len(self._cells) + 1
        deals = np.frombuffer(self._deals, np.uint8).reshape(self.num_envs, -1).copy()
        tiles = np.array(list(self._notation.tiles), np.uint8)
        keys = generator.random((self.num_envs, tiles.max() + 1))
        np.put_along_axis(keys, deals[:, :seen].astype(np.intp), np.inf, axis=1)
        deals[:, seen:] = tiles[np.argsort(keys[:, tiles])[:, : max(len(self.moves) - seen, 0)]]
        self._begin(deals.tobytes())

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Array, Info]:
        if options and "reset_mask" in options:
            raise OptionError("these boards play in step, so they can only be reset together")
        start = start_in(options, self._opening)
        if isinstance(seed, (list, tuple, np.ndarray)):
            if len(seed) != self.num_envs:
                raise OptionError(f"give one seed, or one for each of the {self.num_envs:,} boards")
            self._seeds, self._rounds = [self._checked_seed(each) for each in seed], 0
        elif seed is not None:
            self._seeds, self._rounds = [self._checked_seed(seed)], 0
            super().reset(seed=self._seeds[0])
        self._start = start
        return self._deal()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        if self._finished:
            rewards, (observations, info) = np.zeros(self.num_envs), self._deal()
        else:
            wanted = self._checked(actions)
            cells, points = self._boards.step(wanted)
            self._cells.append(cells)
            rewards = np.frombuffer(points, np.float64)
            observations, info = self._observe(np.frombuffer(cells, np.uint8) != wanted)
        terminated = np.full(self.num_envs, self._finished)
        return observations, rewards, terminated, np.zeros(self.num_envs, np.bool_), info

    def action_masks(self) -> Array:
        return np.frombuffer(self._boards.empty(), np.int8).reshape(self.num_envs, -1)

    def render(self) -> tuple[Any, ...]:
        return tuple(
            rendered(*self._position(board), self.render_mode) for board in range(self.num_envs)
        )

    @property
    def _notation(self) -> Notation:
        return self._start._notation

    @property
    def _boards(self) -> Boards:
        if self._begun is None:
            raise ResetNeeded("call reset() first")
        return self._begun

    @property
    def _finished(self) -> bool:
        return len(self._cells) == len(self.moves)

    def _checked_seed(self, seed: object) -> int:
        if seed is None:
            return int(self.np_random.integers(MAX_SEED, dtype=np.uint64))
        return whole_number("seed", seed, 0, MAX_SEED)

    def _deal(self) -> tuple[Array, Info]:
        if not self._seeds:
            self._seeds, self._rounds = [self._checked_seed(None)], 0
        placed = {cell: tile for cell, tile in enumerate(self._start._position) if tile != EMPTY}
        bag = [tile for tile in self._notation.tiles if tile not in placed.values()]
        turns, each = len(self.moves) - len(placed), self.num_envs // len(self._seeds)
        numbers = range(self._rounds * each, (self._rounds + 1) * each)
        dealt = b"".join(seeded_deals(bag, turns, seed, numbers) for seed in self._seeds)
        before = np.tile(np.array(list(placed.values()), np.uint8), (self.num_envs, 1))
        self._rounds += 1
        self._cells = [bytearray([cell]) * self.num_envs for cell in placed]
        self._begin(
            np.hstack([before, np.frombuffer(dealt, np.uint8).reshape(-1, turns)]).tobytes()
        )
        return self._observe(np.zeros(self.num_envs, np.bool_))

    def _begin(self, deals: bytes) -> None:
        """With the cells that have been filled so far."""
        self._deals, self._begun = deals, Boards(self._start._rules.book, deals)
        for cells in self._cells:
            self._begun.step(np.array(cells, np.int64))

    def _checked(self, actions: Array) -> NDArray[np.int64]:
        given, last = np.asarray(actions), len(self.moves) - 1
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise RuleError(f"each board needs a whole number as its action, not {quoted(actions)}")
        if given.min() < 0 or given.max() > last:
            raise RuleError(f"an action is a cell from 0 to {last}, not {quoted(actions)}")
        return np.ascontiguousarray(given, np.int64)

    def _observe(self, illegal: Array) -> tuple[Array, Info]:
        info = {"action_mask": self.action_masks(), "illegal": illegal}
        info |= {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}  # who has each key
        return np.frombuffer(self._boards.stripes(), np.uint8).reshape(-1, *self._shape), info

    def _position(self, board: int) -> tuple[TileGame, str | None]:
        if self._begun is None:
            raise ResetNeeded("call reset() first")
        length = len(self.moves)
        codes = self._deals[board * length : (board + 1) * length]
        tiles = [self._notation.tile_names[code] for code in codes]
        cells = [self.moves[turn[board]] for turn in self._cells]
        turns = list(zip(tiles, cells, strict=False))[len(self._start.board) :]
        game = self._start._replay([*self._start.history, *turns])
        return game, None if self._finished else tiles[len(cells)]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_begun": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Tree searches copy their environment."""
        vars(self).update(state)
        if self._deals:
            self._begin(self._deals)


class TileEnv(Env[Array, int]):
    metadata = {"render_modes": MODES, "render_fps": 1}  # noqa: RUF012 - Gymnasium declares it

    def __init__(
        self, game: str, render_mode: str | None = None, rules: Info | None = None
    ) -> None:
        self._vector = TileVectorEnv(game, 1, render_mode, rules)
        self.render_mode = render_mode
        self.moves = self._vector.moves
        self.observation_space = self._vector.single_observation_space
        self.action_space = self._vector.single_action_space

    @property
    def np_random(self) -> np.random.Generator:
        return self._vector.np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random = self._vector.np_random = generator
        self._np_random_seed = -1

    @property
    def game(self) -> TileGame:
        return self._vector._position(0)[0]

    @property
    def draw(self) -> str | None:
        return self._vector._position(0)[1]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        observed = self._vector.reset(seed=seed, options=options)
        self._np_random, self._np_random_seed = self._vector.np_random, self._vector.np_random_seed
        return self._observe(*observed)

    def step(self, action: int) -> tuple[Array, float, bool, bool, Info]:
        if self._vector._finished:
            raise ResetNeeded("the game is over; call reset()")
        observations, rewards, terminated, _, infos = self._vector.step(np.array([action]))
        observation, info = self._observe(observations, infos)
        return observation, float(rewards[0]), bool(terminated[0]), False, info

    def action_masks(self) -> Array:
        return self._vector.action_masks().reshape(-1)

    def render(self) -> Any:
        return self._vector.render()[0]

    def _observe(self, observations: Array, infos: Info) -> tuple[Array, Info]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": infos["action_mask"][0], "illegal": bool(infos["illegal"][0])}
        return observations[0], info
