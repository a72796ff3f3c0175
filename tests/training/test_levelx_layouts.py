"""The inputs that Level X's layout 2 adds, and networks and runs of layout 1."""

import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitx
import reference_levelx as reference
from limitx._search.networks import read_network, write_network
from limitx._training.levelx import LevelXTrainer
from limitx._training.starts import Start
from positions import DATA, self_play

OLD = DATA / "layout-1-levelx.lxn"


def threats_of_move(state, move):
    """Whether it meets each condition of threats.h, where a second tile in a turn is left out."""
    after, me = reference.play(state, move), state.mover
    held = len(state.seats[me].bonuses)
    mine = after.seats[me]._replace(bonuses=after.seats[me].bonuses[: held + 1])
    after = after._replace(seats=(*after.seats[:me], mine, *after.seats[me + 1 :]))
    others = list(reference.scores(after))
    lead, ends = others.pop(me) - max(others), reference.last_round(after)
    leads = [ends and lead >= least for least in (0, 1, 11, 21)]
    return [len(mine.bonuses) > held, ends, *leads, lead > 0, mine.chips != state.seats[me].chips]


def chances_of(state):
    options = {roll: reference.moves(state, roll) for roll in reference.THROWS}
    met = {move: threats_of_move(state, move) for move in set().union(*options.values())}
    return sum(
        throws / 1296 * np.any([met[move] for move in options[roll]], axis=0)
        for roll, throws in reference.THROWS.items()
    )


@given(st.integers(2, 4), st.integers(0, 2**32), st.integers(1, 8) | st.integers(1, 25))
def test_threats_are_the_chances_over_every_roll(players, seed, turns_left):
    state = reference.random_game(players, random.Random(seed))[-turns_left:][0][0]
    expected = np.zeros((4, 8))
    for place in range(players - state.mover * reference.last_round(state)):
        expected[place] = chances_of(state._replace(mover=(state.mover + place) % players))
    threats = limitx.from_dict(reference.file_of(state))._position.board.threats
    assert np.reshape(threats, (4, 8)) / 8 == pytest.approx(expected, abs=1e-6)


def test_refining_starts_from_the_very_values_of_layout_1(tmp_path):
    old = read_network(OLD)
    trainer = LevelXTrainer(
        "levelx", games=1, seed=0, threads=1, shape=old.shape, layout=None, start=Start.REFINING
    )
    trainer.adopt(old)
    write_network(old._replace(layout=2, weights=trainer.weights()), tmp_path / "new")
    for game, draw in self_play("levelx", 1):
        before, after = (
            limitx.hint(game, draw, depth=1, network=n) for n in (OLD, tmp_path / "new")
        )
        assert after.moves == before.moves


def test_a_checkpoint_without_twins_goes_on_in_its_layout(tmp_path):
    old = read_network(OLD)
    weights = np.frombuffer(old.weights, "<f4")
    run = {"game": "levelx", "games": 64, "games_done": 64, "seed": 0, "shape": old.shape}
    with open(tmp_path / "mine.lxn.checkpoint", "wb") as file:
        np.savez(
            file,
            games_done=64,
            lessons_seen=10,
            steps=12,
            weights=weights,
            mean=np.zeros_like(weights),
            square=np.ones_like(weights),
            replay=np.zeros((10, 92), np.uint8),
            limitx_run=json.dumps(run | {"layout": 1, "command": old.command}),
        )
    limitx.train("levelx", tmp_path / "mine.lxn", games=128, resume=True)
    network = read_network(tmp_path / "mine.lxn")
    assert (network.layout, network.games) == (1, 128)
    assert 0 < np.abs(np.frombuffer(network.weights, "<f4") - weights).max() < 0.1
