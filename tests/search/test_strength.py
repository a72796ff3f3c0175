"""What the shipped engine plays like. A commit that changes a figure here on purpose says why."""

import hashlib

import pytest

import limitx
from positions import self_play, table_play

FINGERPRINTS = {
    "limit": "c2db9475e5fe7612",
    "easy": "bd984779118c3b7b",
    "levelx": "b84cb9d6e857a664",
}


@pytest.mark.parametrize("name", limitx.GAMES)
def test_the_fingerprint_is_the_pinned_one(name):
    assert limitx.bench(name).fingerprint == FINGERPRINTS[name]


# What `bench` leaves out: the default search in the middle of a game, on one board and at a table.
MID_GAME = {
    ("limit", 1): "fe973f664cd65f94",
    ("easy", 1): "5c35fe413546bb01",
    ("levelx", 1): "4fd9044894e1f998",
    ("limit", 3): "9053f2f7fa0ba870",
    ("easy", 3): "ca99c3842833a007",
}


@pytest.mark.parametrize(("name", "seats"), MID_GAME)
def test_the_default_search_in_mid_game_is_the_pinned_one(name, seats):
    turns = table_play(name, 1, seats) if seats > 1 else self_play(name, 1)
    moves = limitx.hint(*turns[len(turns) // 3]).moves
    values = " ".join(f"{each.move}={each.value.hex()}" for each in moves)
    assert hashlib.sha256(values.encode()).hexdigest()[:16] == MID_GAME[name, seats]


# Each floor lies about three standard errors below the mean, so a loss of a few points in Limit, or
# of half a point in Take It Easy, breaks it.
@pytest.mark.parametrize(("name", "games", "floor"), [("limit", 150, 571), ("easy", 500, 167.7)])
def test_depth_one_keeps_its_strength(name, games, floor):
    played = limitx.simulate(name, games=games, seed=2006, depth=1, luck=True)
    assert played.players[0].luck_adjusted.mean >= floor
