"""Level X's threats, and the meaning of each of its layouts."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitx
import reference_levelx as reference
from limitx._families.levelx import _core
from limitx._families.levelx.training.trainer import LevelXTrainer
from limitx._model.registry import rules_of
from limitx._search.networks import read_network, write_network
from network_files import patterned, write_format_1
from positions import DATA, game_of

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
    threats = game_of(state)._position.board.threats
    assert np.reshape(threats, (4, 8)) / 8 == pytest.approx(expected, abs=1e-6)


def test_a_network_of_layout_1_is_refined_into_the_present_one(tmp_path):
    limitx.train("levelx", tmp_path / "new", games=64, refine=OLD)
    network = read_network(tmp_path / "new")
    threats = np.frombuffer(network.weights, "<f4")[_core.threat_weights(network.shape["width"])]
    assert (network.layout, network.activation) == (3, "rectifier")
    assert 0 < np.abs(threats).max() < 0.1


def total_of_games(network):
    """Of the first seat's values, along a random game at each size of table."""
    games = (reference.random_game(players, random.Random(1)) for players in (2, 3, 4))
    boards = (game_of(turn[0]) for turns in games for turn in turns)
    return sum(limitx.evaluate(board, depth=1, network=network).values[0] for board in boards)


def test_layout_2_keeps_its_meaning(tmp_path):
    """The total was taken before layout 3 existed."""
    count = len(_core.random_weights(32, 0)) // 4 - len(_core.late_feature_weights(32))
    write_format_1(tmp_path / "old", "levelx", 2, {"width": 32}, patterned(count).tobytes())
    assert total_of_games(tmp_path / "old") == pytest.approx(50.361693, abs=1e-4)


def test_so_does_layout_3(tmp_path):
    weights = patterned(len(_core.random_weights(32, 0)) // 4).tobytes()
    design = LevelXTrainer.design(rules_of("levelx"), {"width": 32})
    write_network(design._replace(weights=weights), tmp_path / "new")
    assert total_of_games(tmp_path / "new") == pytest.approx(50.547301, abs=1e-4)
