"""Trains a tile game's network by self-play; docs/training.md explains the method."""

from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from limitx._families.tiles import _core
from limitx._families.tiles.rules import TileRules
from limitx._families.tiles.search.engine import TileEngine
from limitx._families.tiles.search.tuning import TUNINGS
from limitx._families.tiles.training.boxes import box_for
from limitx._families.tiles.training.drifts import Drifts
from limitx._families.tiles.training.phases import PhasedWeights
from limitx._families.tiles.training.widening import widen
from limitx._search.networks import ALL_RULES, Network
from limitx._training.averaging import move_mean
from limitx._training.optimiser import Adam, Eigenbases, Floats
from limitx._training.ramp import Ramp
from limitx._training.replay import Replay
from limitx._training.starts import Start
from limitx._training.trainer import Trainer


@dataclass(frozen=True)
class _Recipe:
    games: int
    width: int
    rounds: int
    batch: int  # samples
    temperature: float  # points; see csrc/tiles/training/selfplay.h


_RECIPES = {
    "limit": _Recipe(games=42_000, width=48, rounds=3, batch=256, temperature=0.7),
    "easy": _Recipe(games=210_000, width=64, rounds=3, batch=384, temperature=1.0),
}


@dataclass(frozen=True)
class _Schedule:
    peak_rate: float
    warm_up_advances: int
    batches_per_step: int
    times_each_sample_is_learnt: int
    # Long traces carry the end of the game to its start quickly; short ones are less noisy.
    first_trace_decay: float
    last_trace_decay: float


_SCHEDULES = {
    Start.FROM_NOTHING: _Schedule(6e-3, 10, 1, 5, 0.85, 0.5),
    # A trained network loses more by noise, in its targets or its steps, than it gains by haste.
    Start.REFINING: _Schedule(8e-4, 100, 2, 2, 0.45, 0.35),
    # A teacher's targets are good from the start, but its pupil has everything to learn.
    Start.TAUGHT: _Schedule(4.5e-3, 30, 2, 4, 0.5, 0.35),
}

# In recipes' games. A shorter run has no time to undo the noise of long steps, and takes smaller.
_FULL_REFINING = 3
_LEAST_REFINING_RATE = 1 / 3  # of the peak
# Of a refining run's rate, for the features of other ways of scoring. They may be new.
_OTHER_SCORING_PACE = 10
# Of the move head, for a network without a bag head: tiles then start on sensible cells.
_FIRST_BAG_HEAD = 0.01
_SAMPLES_PER_ADVANCE = 1024
_REPLAY_SAMPLES = 200_000
_SQUARE_DECAY, _EPSILON = 0.995, 1.4e-4
# Figures are running means that give the newest advance this weight.
_FIGURE_WEIGHT = 0.02


class TileTrainer(Trainer):
    WIDENS = True

    def __init__(
        self,
        rules: TileRules,
        design: Network,
        *,
        games: int | None,
        seed: int,
        threads: int,
        start: Start,
    ) -> None:
        self._recipe, self._start, self._schedule = _RECIPES[rules.game], start, _SCHEDULES[start]
        self.games = self._recipe.games if games is None else games
        self.games_done = 0
        self._rules, self._design, self._seed, self._threads = rules, design, seed, threads
        self._turns = len(rules.notation.cells)
        self._blocks = blocks = _blocks_of(design)
        self._weights = PhasedWeights(blocks)
        _randomise(self._weights, blocks, blocks.width, seed)
        bases = Eigenbases(self._weights.matrices, blocks.width)
        self._adam = Adam(len(self._weights.parameters), _SQUARE_DECAY, _EPSILON, bases)
        self._paces = np.ones_like(self._weights.parameters)
        self._peak_rate = self._schedule.peak_rate
        if start is Start.REFINING:
            length = self.games / (_FULL_REFINING * self._recipe.games)
            self._peak_rate *= min(1, max(_LEAST_REFINING_RATE, length**0.5))
            first = _core.FACT_COUNT + _core.ODDS_COUNT
            vectors = self._paces[: blocks.matrices].reshape(-1, blocks.width)
            vectors[first : first + _core.OTHER_SCORING_COUNT] = _OTHER_SCORING_PACE
        self._ramp = Ramp(self._peak_rate / self._schedule.warm_up_advances)
        self._averaged = self._weights.weights()
        self._replay = Replay(_REPLAY_SAMPLES, _core.SAMPLE_BYTES)
        self._drifts = Drifts(rules, self._turns)
        self._figures: dict[str, float] = {}

    @staticmethod
    def design(rules: TileRules, shape: dict[str, int]) -> Network:
        recipe, search = _RECIPES[rules.game], TUNINGS[rules.game]._asdict()
        shape = {"width": recipe.width, "rounds": recipe.rounds} | shape
        learnt: str | dict[str, Any] = ALL_RULES if rules.scrapyard_rings else {}
        return Network(rules.game, _core.LAYOUT, shape, "", 0, b"", "gate", learnt, search)

    def adopt(self, network: Network) -> None:
        weights = np.frombuffer(network.weights, np.float32)
        weights = widen(weights, _blocks_of(network), self._blocks, self._seed)
        move_head, bag_head = weights[self._blocks.move_head :].reshape(2, -1)
        if not bag_head.any():
            bag_head[:] = _FIRST_BAG_HEAD * move_head
        self._weights.adopt(weights)
        self._averaged = self._weights.weights()

    def take_after(self, teacher: Network) -> None:
        """Its features' vectors, as a rare feature is the slowest thing to learn."""
        theirs, ours = _blocks_of(teacher), self._blocks
        vectors = np.frombuffer(teacher.weights, np.float32)[: theirs.matrices].reshape(
            -1, theirs.width
        )
        self._weights.parameters[: ours.matrices] = vectors[:, : ours.width].ravel()
        self._averaged = self._weights.weights()

    def advance(self, teacher: Network | None) -> dict[str, float]:
        turns = self._turns
        games = min(_SAMPLES_PER_ADVANCE // turns, self.games - self.games_done)
        first, last = self._schedule.first_trace_decay, self._schedule.last_trace_decay
        decay = first + (last - first) * self.games_done / self.games
        boxes = [self._rules_of(self.games_done + game) for game in range(games)]
        books, drifts = b"".join(box.book for box in boxes), self._drifts.expected(boxes)
        settings = self._seed, self.games_done, books, drifts, self._recipe.temperature, decay
        # The optimiser keeps one core busy, so the others play the next games meanwhile.
        with ThreadPoolExecutor(1) as pool:
            playing = pool.submit(self._player(teacher).self_play, *settings, self._threads)
            if self._threads == 1:
                wait([playing])
            errors = self._learn(games * turns) if self._replay else {}
        samples, results, surprises = playing.result()
        self._drifts.follow(boxes, surprises)
        self._replay.add(np.frombuffer(samples, np.uint8))
        errors = errors or self._learn(games * turns)
        self.games_done += games
        advances = self.games_done * turns / _SAMPLES_PER_ADVANCE
        move_mean(self._averaged, self._weights.weights(), advances, self._start)

        names = ["strength", "lines", "bonus", "ray", "scrapyard"]
        newest = dict(zip(names, np.mean(results, axis=0).tolist(), strict=True)) | errors
        for name, figure in newest.items():
            earlier = self._figures.get(name, figure)
            self._figures[name] = earlier + _FIGURE_WEIGHT * (figure - earlier)
        return {name: figure for name, figure in self._figures.items() if figure}

    def weights(self) -> bytes:
        return self._averaged.tobytes()

    def state(self) -> dict[str, NDArray[Any]]:
        return {
            **self._adam.arrays(),
            **self._ramp.arrays(),
            "weights": self._weights.parameters,
            "averaged": self._averaged,
            "samples": self._replay.oldest_first(),
            "drifts": self._drifts.means,
            "games_done": np.array(self.games_done),
        }

    def restore(self, state: dict[str, NDArray[Any]]) -> None:
        self._adam.restore(state)
        self._ramp.restore(state)
        self._weights.parameters[...] = state["weights"]
        self.games_done = int(state["games_done"])
        self._averaged[...] = state["averaged"]
        self._drifts.means[...] = state["drifts"]
        self._replay.add(state["samples"])

    def _rules_of(self, number: int) -> TileRules:
        if self._design.rules == ALL_RULES:
            return box_for(self._rules, self._seed, number)
        return self._rules.with_changes(self._design.rules)

    def _player(self, teacher: Network | None) -> _core.Engine:
        return TileEngine(self._rules, teacher)._core if teacher else self._engine(self._averaged)

    def _engine(self, weights: Floats) -> _core.Engine:
        return TileEngine(self._rules, self._design._replace(weights=weights.tobytes()))._core

    def _rate(self, sample_count: int) -> float:
        warmth = min(1.0, sample_count / (self._schedule.warm_up_advances * _SAMPLES_PER_ADVANCE))
        wanted = self._peak_rate * warmth * (1 - self.games_done / self.games)
        return self._ramp.towards(wanted)

    def _learn(self, fresh: int) -> dict[str, float]:
        """Takes the steps that `fresh` more samples call for, and returns its errors in points."""
        sample_count = self.games_done * self._turns + fresh
        random = np.random.default_rng([self._seed, sample_count])
        rates = self._rate(sample_count) * self._paces
        window = self._replay.window(sample_count, fresh, self._start)
        gradient = np.empty(self._blocks.total, np.float32)
        batch = self._recipe.batch * self._schedule.batches_per_step
        threads = max(1, self._threads // 2)
        errors = []
        for _ in range(max(1, round(self._schedule.times_each_sample_is_learnt * fresh / batch))):
            samples = self._replay.by_age(random.integers(window, size=batch)).tobytes()
            engine = self._engine(self._weights.weights())
            errors.append(engine.gradient(samples, gradient, threads)[1:])
            self._adam.step(self._weights.parameters, self._weights.gradient(gradient), rates)
        squared_error, squared_gap, regret = np.mean(errors, axis=0).tolist()
        return {"error": squared_error**0.5, "gap": squared_gap**0.5, "regret": regret}


def _blocks_of(network: Network) -> _core.WeightBlocks:
    return _core.weight_blocks(network.shape["width"], network.shape["rounds"])


def _randomise(weights: PhasedWeights, blocks: _core.WeightBlocks, width: int, seed: int) -> None:
    """The heads start at zero, so the first games follow the features' rough prior."""
    random = np.random.default_rng(seed)
    shared = (blocks.biases - blocks.matrices) // blocks.phases
    weights.parameters[: blocks.matrices] = random.normal(0, 0.1, blocks.matrices)
    weights.parameters[weights.matrices][:shared] = random.normal(0, 0.5 / width**0.5, shared)
