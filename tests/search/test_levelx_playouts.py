"""Near the end of Level X, play-outs correct what the network misjudges beyond a search."""

import random
from functools import cache

import numpy as np
import pytest

import limitx
import reference_levelx as reference
from positions import game_of
from reference_levelx import Seat, State


@cache
def open_endings(count):
    """Games of four with their roll, ten turns from the end of random play and not yet decided."""
    rng, found = random.Random(5), []
    while len(found) < count:
        state, roll, _ = reference.random_game(4, rng)[-10]
        if 0.15 < limitx.hint(game_of(state), roll, depth=1).value < 0.85:
            found.append((game_of(state), roll))
    return found


def rms(errors):
    return np.mean(np.square(errors)) ** 0.5


def test_a_default_hint_is_nearer_to_what_comes_about_than_its_depth_alone():
    default, plain = [], []
    for game, roll in open_endings(6):
        hint = limitx.hint(game, roll)
        outcome = limitx.rollouts(hint, 500, top=1, seed=1, luck=True).moves[0].value.mean
        searched = {each.move: each.value for each in limitx.hint(game, roll, depth=4).moves}
        default.append(hint.value - outcome)
        plain.append(searched[hint.best] - outcome)
    assert rms(default) < 0.6 * rms(plain)


def test_so_is_the_value_before_the_roll():
    default, plain = [], []
    for game, _ in open_endings(6)[:3]:
        run = limitx.simulate(game, games=500, depth=1, seed=1, luck=True)
        outcome = np.array([player.luck_adjusted.mean for player in run.players])
        values = limitx.evaluate(game).values
        assert sum(values) == pytest.approx(1) and min(values) >= 0
        default.append(values - outcome)
        plain.append(limitx.evaluate(game, depth=4).values - outcome)
    assert rms(default) < 0.6 * rms(plain)


def table(chips_of_mover):
    """One chip is left in row 10, and the mover stands on its X."""
    rivals = [Seat(chips=(3, 3, 2, 2, 2, 0)), Seat(chips=(3, 2, 3, 2, 2, 0))]
    return game_of(State((Seat((0, 0, 0, 0, 0, 2), chips_of_mover), *rivals)))


def test_moves_that_lead_to_one_position_keep_one_value():
    values = {
        each.move: each.value for each in limitx.hint(table((0, 0, 2, 2, 1, 5)), "5555").moves
    }
    assert values["10,10"] == values["10"]
    assert 0.05 < values["10"] < 0.95
