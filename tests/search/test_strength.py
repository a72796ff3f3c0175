"""What the shipped engine plays like. A commit that changes a figure here on purpose says why."""

import hashlib
import random

import pytest

import limitx
import reference_levelx
from positions import game_of, self_play, table_play

FINGERPRINTS = {
    "limit": "5feff600213cf9bc",
    "easy": "17f0f37590a04564",
    "levelx": "477b68608609087d",
}


@pytest.mark.parametrize("name", limitx.GAMES)
def test_the_fingerprint_is_the_pinned_one(name):
    assert limitx.bench(name).fingerprint == FINGERPRINTS[name]


# What `bench` leaves out: the default search in the middle of a game, on one board and at a table.
MID_GAME = {
    ("limit", 1): "b919d90c9ef36fda",
    ("easy", 1): "8fcf6e19e082a2e0",
    ("levelx", 1): "ab9fe6039a278c98",
    ("limit", 3): "9b6b251335c70533",
    ("easy", 3): "536c2cc8a100babe",
}


def fingerprint_of(game, draw):
    values = " ".join(f"{each.move}={each.value.hex()}" for each in limitx.hint(game, draw).moves)
    return hashlib.sha256(values.encode()).hexdigest()[:16]


@pytest.mark.parametrize(("name", "seats"), MID_GAME)
def test_the_default_search_in_mid_game_is_the_pinned_one(name, seats):
    turns = table_play(name, 1, seats) if seats > 1 else self_play(name, 1)
    assert fingerprint_of(*turns[len(turns) // 3]) == MID_GAME[name, seats]


def test_so_is_level_xs_for_four_near_the_end():
    state, roll, _ = reference_levelx.random_game(4, random.Random(4))[-12]
    assert fingerprint_of(game_of(state), roll) == "ad5161976737fe70"


# Each floor lies about three standard errors below the mean, so a loss of a few points in Limit, or
# of half a point in Take It Easy, breaks it.
@pytest.mark.parametrize(("name", "games", "floor"), [("limit", 150, 571), ("easy", 500, 167.7)])
def test_depth_one_keeps_its_strength(name, games, floor):
    played = limitx.simulate(name, games=games, seed=2006, depth=1, luck=True)
    assert played.players[0].luck_adjusted.mean >= floor


SPREAD = {"gold": "1-2-3 12-11-10", "silver": "1-6-8 4-7-3 9-2-5 4-11-8 9-6-10 12-7-5"}


@pytest.mark.parametrize("network", [None, "fast"])
@pytest.mark.parametrize("rules", [SPREAD, {"rays": "sun-and-moon"}, {"scrapyard": "sum"}])
def test_the_empty_board_of_another_box_is_worth_what_is_scored(rules, network):
    """The mean of these games has a standard error of 3 points."""
    empty, search = limitx.new(rules=rules), {"depth": 1, "network": network}
    scored = limitx.simulate(empty, games=800, seed=2006, **search).mean
    assert limitx.evaluate(empty, **search).value == pytest.approx(scored, abs=10)
