"""Level X's gradient, against differences of its loss."""

import numpy as np
import pytest

from limitx._families.levelx import _core

WIDTH, MEASURES, SEATS = 32, 48, _core.MAX_PLAYERS
WEIGHTS = np.frombuffer(_core.random_weights(WIDTH, 1), np.float32)
SAMPLE = np.dtype([("position", f"V{_core.PAIR_BYTES // 2 - 4 * SEATS}"), ("target", "f4", SEATS)])


def blocks():
    """From the last weight back, as csrc/levelx/network/network.c lays them out."""
    found, end = {}, len(WEIGHTS)
    for layer, inputs, outputs in ((3, 16, 16), (2, 16, 16), (1, WIDTH, 16)):
        for part, size in (("bias", outputs), ("matrix", inputs * outputs)):
            found[f"{part} {layer}"], end = slice(end - size, end), end - size
    return found | {
        "measures": slice(end - MEASURES * WIDTH, end),
        "features": slice(end - MEASURES * WIDTH),
    }


def engine(weights, gated):
    return _core.Engine(WIDTH, weights.tobytes(), "portable", gated)


def shares_of(network, sample, players):
    """The core reports only squared errors, but those for a target of 0 and of 1 give a share."""
    probe, scratch, errors = np.array([sample, sample]), np.empty_like(WEIGHTS), []
    for target in np.eye(players + 1, SEATS, -1):
        probe["target"] = target
        errors.append(players * network.gradient(probe.tobytes(), 1, scratch)[0])
    return (errors[0] + 1 - np.array(errors[1:])) / 2


def loss(network, samples, players, gap_weight):
    shares = np.array([shares_of(network, sample, players) for sample in samples])
    targets = samples["target"][:, :players]
    cross_entropy = -(targets[targets > 0] * np.log(shares[targets > 0])).sum()
    gaps = (shares - targets)[::2] - (shares - targets)[1::2]
    return cross_entropy + gap_weight * (gaps**2).sum() / 2


@pytest.mark.parametrize(("game_number", "players"), [(0, 2), (2, 3), (3, 4)])
@pytest.mark.parametrize(("gap_weight", "gated"), [(0, True), (4, True), (4, False)])
@pytest.mark.parametrize("block", blocks())
def test_the_gradient_is_the_slope_of_the_loss(game_number, players, gap_weight, gated, block):
    network = engine(WEIGHTS, gated)
    samples = np.frombuffer(network.self_play(1, game_number, 1, 1), SAMPLE).copy()
    # Self-play's own targets lie so near the estimates that little slope would be left.
    possible = np.array([shares_of(network, sample, players) > 1e-6 for sample in samples])
    targets = possible * np.random.default_rng(0).random(possible.shape)
    samples["target"][:, :players] = targets / targets.sum(axis=1, keepdims=True)
    gradient, step = np.empty_like(WEIGHTS), np.zeros_like(WEIGHTS)
    network.gradient(samples.tobytes(), gap_weight, gradient)
    # Along the signs, so that a small or misplaced entry counts as much as a large one.
    step[blocks()[block]] = np.sign(gradient[blocks()[block]])
    step *= 0.002 / np.linalg.norm(step)
    above, below = (
        loss(engine(WEIGHTS + s, gated), samples, players, gap_weight) for s in (step, -step)
    )
    assert (above - below) / 2 == pytest.approx(gradient @ step, rel=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_every_target_is_a_sharing_of_one_win(seed):
    engine = _core.Engine(32, _core.random_weights(32, seed), "portable")
    targets = np.frombuffer(engine.self_play(seed, 0, 40, 2), SAMPLE)["target"]
    assert targets.min() >= 0
    assert targets.sum(axis=1) == pytest.approx(1, abs=1e-6)
