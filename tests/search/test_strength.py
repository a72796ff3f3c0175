"""What the shipped engine plays like. A commit that changes a figure here on purpose says why."""

import pytest

import limitx

FINGERPRINTS = {
    "limit": "c2db9475e5fe7612",
    "easy": "bd984779118c3b7b",
    "levelx": "b84cb9d6e857a664",
}


@pytest.mark.parametrize("name", limitx.GAMES)
def test_the_fingerprint_is_the_pinned_one(name):
    assert limitx.bench(name).fingerprint == FINGERPRINTS[name]


# Each floor lies about three standard errors below the mean, so a loss of a few points in Limit, or
# of half a point in Take It Easy, breaks it.
@pytest.mark.parametrize(("name", "games", "floor"), [("limit", 150, 571), ("easy", 500, 167.7)])
def test_depth_one_keeps_its_strength(name, games, floor):
    played = limitx.simulate(name, games=games, seed=2006, depth=1, luck=True)
    assert played.players[0].luck_adjusted.mean >= floor
