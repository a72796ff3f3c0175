"""The tile games' C core, below the library: its gradient, its short cuts and its guards."""

import struct
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limitx
from limitx._families.tiles import _core
from limitx._families.tiles.search.tuning import REACHES, TUNINGS
from limitx._model.options import SearchOptions
from limitx._model.registry import rules_of
from limitx._search.loading import engine_for
from limitx._search.networks import read_network, shipped_network
from limitx._training.optimiser import Adam, Eigenbases
from positions import TILE_GAMES, boards, self_play

WIDTH, ROUNDS = 48, 2
BLOCKS = _core.weight_blocks(WIDTH, ROUNDS)
WEIGHTS = np.random.default_rng(0).normal(0, 0.1, BLOCKS.total).astype(np.float32)


def engine(name, weights=WEIGHTS, kernel="portable", gated=True, sizes=(WIDTH, ROUNDS)):
    rules, constants = _core.Rules(rules_of(name).book), (TUNINGS[name]._asdict(), REACHES[name])
    return _core.Engine(rules, gated, *sizes, weights.tobytes(), kernel, *constants)


@cache
def samples_of(name, threads=1):
    books, drifts = 2 * rules_of(name).book, np.zeros((2, len(rules_of(name).notation.cells)))
    return bytes(engine(name).self_play(1, 0, books, drifts.tobytes(), 1.0, 0.5, threads)[0])


def loss_and_gradient(network, samples, threads=1):
    gradient = np.empty_like(WEIGHTS)
    return network.gradient(samples, gradient, threads)[0], gradient


@pytest.mark.parametrize("name", TILE_GAMES)
@pytest.mark.parametrize("gated", [False, True])
@pytest.mark.parametrize("block", range(6), ids=BLOCKS._fields[:6])
def test_the_gradient_is_the_slope_of_the_loss(name, gated, block):
    samples = samples_of(name)
    gradient = loss_and_gradient(engine(name, gated=gated), samples)[1]
    part = slice(BLOCKS[block], BLOCKS[block + 1])
    # Along the signs, so that a small or misplaced entry counts as much as a large one.
    step = np.zeros_like(WEIGHTS)
    step[part] = np.sign(gradient[part])
    step *= 0.01 / np.linalg.norm(step)
    above, below = (
        loss_and_gradient(engine(name, WEIGHTS + s, gated=gated), samples)[0] for s in (step, -step)
    )
    assert (above - below) / 2 == pytest.approx(gradient @ step, rel=0.02)


@pytest.mark.parametrize("kernel", _core.kernels())
@pytest.mark.parametrize("gated", [False, True])
def test_training_is_the_same_on_every_kernel_and_thread_count(kernel, gated):
    samples = samples_of("limit")
    assert samples_of("limit", threads=2) == samples
    expected = loss_and_gradient(engine("limit", gated=gated), samples)[1]
    found = loss_and_gradient(engine("limit", kernel=kernel, gated=gated), samples, threads=2)[1]
    assert found.tobytes() == expected.tobytes()


def test_the_optimiser_fits_a_badly_scaled_matrix():
    rng = np.random.default_rng(0)
    scaled = rng.normal(size=(64, 8)) * np.logspace(0, -2, 8)
    inputs = scaled @ np.linalg.qr(rng.random((8, 8)))[0]
    target, weights = rng.normal(size=(8, 8)), np.zeros(64, np.float32)
    optimiser = Adam(64, 0.995, 1e-4, Eigenbases(slice(0, 64), 8))
    for rate in np.linspace(0.1, 0, 600):
        gradient = inputs.T @ inputs @ (weights.reshape(8, 8) - target)
        optimiser.step(weights, gradient.ravel().astype(np.float32), rate)
    assert np.abs(weights.reshape(8, 8) - target).max() < 0.05


@pytest.mark.parametrize(("name", "empty"), [("limit", (3, 6)), ("easy", (3, 7))])
@settings(max_examples=60)
@given(data=st.data())
def test_short_cuts_agree_with_one_more_turn_played_out(name, empty, data):
    """Each move of a hint is solved in full, while inside a search most are cut off or counted."""
    game = data.draw(boards(name, st.integers(*empty)))
    draws = game.draws().items()
    mean = sum(chance * limitx.hint(game, draw, exact=True).value for draw, chance in draws)
    assert limitx.evaluate(game, exact=True).value == pytest.approx(mean, abs=1e-9)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_half_a_turn_of_the_board_keeps_every_value(name):
    game, draw = self_play(name, 6)[11]
    opposite = {}
    for scrapyard in (False, True):
        cells = [cell.name for cell in game.cells if cell.scrapyard == scrapyard]
        opposite.update(zip(cells, reversed(cells), strict=True))
    turned = limitx.from_dict({"game": name, "moves": [[t, opposite[c]] for t, c in game.history]})
    values = {opposite[move.move]: move.value for move in limitx.hint(game, draw, depth=1).moves}
    found = {move.move: move.value for move in limitx.hint(turned, draw, depth=1).moves}
    assert found == pytest.approx(values, abs=1e-2)


@pytest.mark.parametrize(("name", "turn", "first"), [("easy", 0, 0), ("limit", 1, 37)])
def test_on_an_empty_board_only_opposite_cells_share_a_value(name, turn, first):
    game = limitx.from_dict({"game": name, "moves": [["1-2-3", "A1"]][:turn]})
    found = {move.move: move.value for move in limitx.hint(game, "9-7-8", depth=1).moves}
    values = [found[cell.name] for cell in game.cells[first:]]
    assert values == values[::-1] and len(set(values)) == len(values) // 2 + 1


@pytest.mark.parametrize("name", TILE_GAMES)
def test_no_move_ranks_above_a_deeper_one(name):
    for game, draw in self_play(name, 7)[4:16:3]:
        depths = [move.depth for move in limitx.hint(game, draw, depth=2).moves]
        assert depths[0] == 2 and depths == sorted(depths, reverse=True)


EMPTY_BOARD = bytes([_core.EMPTY] * 19)


@pytest.mark.parametrize(
    "call",
    [
        lambda core: core.rank(EMPTY_BOARD[1:], 0, SearchOptions()),
        lambda core: core.rank(bytes(19), 1, SearchOptions()),
        lambda core: core.rank(EMPTY_BOARD, 3, SearchOptions()),
        lambda core: core.rank(EMPTY_BOARD, 64, SearchOptions()),
        lambda core: core.rank(EMPTY_BOARD, 0, SearchOptions(exact=True)),
        lambda core: core.rank(EMPTY_BOARD, 0, SearchOptions(depth=_core.MAX_DEPTH + 1)),
        lambda core: core.rank(EMPTY_BOARD, 0, SearchOptions(seconds=float("nan"))),
        lambda core: core.value(EMPTY_BOARD, SearchOptions(threads=0)),
        lambda core: core.play(
            EMPTY_BOARD, bytes(19), SearchOptions(depth=1), False, _core.FirstMoves()
        ),
        lambda core: core.gradient(bytes(_core.SAMPLE_BYTES), np.empty_like(WEIGHTS), 1),
        lambda core: engine("easy", WEIGHTS * np.nan),
        lambda core: _core.Rules(rules_of("easy").book[:-1]),
        lambda core: _core.Rules(replace(rules_of("limit"), main_rings=4).book),
        lambda core: _core.Rules(replace(rules_of("easy"), main_rings=3).book),
    ],
)
def test_the_binding_refuses_what_the_core_would_take_on_trust(call):
    with pytest.raises(ValueError):
        call(engine("easy"))


@pytest.mark.parametrize("gated", [False, True])
@pytest.mark.parametrize("width", range(16, 129, 16))
def test_every_width_gives_the_same_values_on_every_kernel(gated, width):
    weights = np.resize(WEIGHTS, _core.weight_blocks(width, 1).total)
    engines = [engine("easy", weights, k, gated, (width, 1)) for k in _core.kernels()]
    *others, ranked = (each.rank(EMPTY_BOARD, 0, SearchOptions(seconds=0))[0] for each in engines)
    assert len({value for _, value, _, _ in ranked}) > 1
    assert all(other == ranked for other in others)


@pytest.mark.parametrize("scale", [8, 100, 1e30])
@pytest.mark.parametrize("gated", [False, True])
def test_weights_that_overflow_give_the_same_finite_values_on_every_kernel(gated, scale):
    game, draw = self_play("easy", 1)[6]
    question = game._position, game._notation.tile(draw), SearchOptions(depth=2)
    *others, ranked = (
        engine("easy", WEIGHTS * scale, k, gated).rank(*question)[0] for k in _core.kernels()
    )
    assert len(ranked) == 13 and all(0 <= value < 1e5 for _, value, _, _ in ranked)
    assert all(other == ranked for other in others)


@pytest.mark.parametrize(("name", "rms", "widest"), [("limit", 0.6, 2), ("easy", 0.15, 0.75)])
def test_fixed_point_stays_close_to_the_floats_that_were_trained(name, rms, widest):
    """With the search's value as the target, the training error is the gap between the two."""
    core = engine_for(rules_of(name), None)._core
    gradient = np.frombuffer(bytearray(read_network(shipped_network(name)).weights), np.float32)
    turns = [pair for seed in range(8) for pair in pairwise(self_play(name, seed)[:-4])]
    squared_errors = []
    for (game, draw), (after, _) in turns:
        standing = after._notation.rules.standing(after._position)
        banked = standing.lines + standing.bonus + standing.ray
        banked -= 60 * (standing.scrapyard_state in ("open", "lost"))
        # Depth 1 would take something off the evaluation for a lower move score.
        plain = {move.move: move.value for move in limitx.hint(game, draw, time=0).moves}
        target = plain[after.history[-1].move] - banked
        board = after._position.ljust(44, bytes([_core.EMPTY]))
        lesson = struct.pack("f44s160x", target, board)
        sample = (2 * lesson + rules_of(name).book).ljust(_core.SAMPLE_BYTES, b"\0")
        squared_errors.append(core.gradient(sample, gradient, 1)[1])
    assert np.mean(squared_errors) < rms**2 and max(squared_errors) < widest**2
