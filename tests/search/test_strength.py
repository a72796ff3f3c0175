"""What the shipped engine plays like. A commit that changes a figure here on purpose says why."""

import hashlib

import pytest

import limitx
from positions import self_play, table_play

FINGERPRINTS = {
    "limit": "63c39b87caf6a33d",
    "easy": "0bfcfbc291ba1ad5",
    "levelx": "96060442fa1a6357",
}


@pytest.mark.parametrize("name", limitx.GAMES)
def test_the_fingerprint_is_the_pinned_one(name):
    assert limitx.bench(name).fingerprint == FINGERPRINTS[name]


# What `bench` leaves out: the default search in the middle of a game, on one board and at a table.
MID_GAME = {
    ("limit", 1): "6b5934be83386bdb",
    ("easy", 1): "0c87d759f92dba29",
    ("levelx", 1): "2dee8032bf90f09f",
    ("limit", 3): "49048a4bc2488609",
    ("easy", 3): "73ff5e1dbe92854f",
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
