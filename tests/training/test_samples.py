"""What self-play hands to learning in a tile game, and the replay that keeps it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitx._families.tiles import _core
from limitx._families.tiles.training.drifts import Drifts
from limitx._model.options import SearchOptions
from limitx._model.registry import rules_of
from limitx._search.loading import engine_for
from limitx._search.networks import read_network, shipped_network
from limitx._training.replay import Replay
from positions import TILE_GAMES

TRIAL = [("tile", "u1"), ("cell", "u1"), ("shortfall", "u1")]
LESSON = [("target", "<f4"), ("board", "u1", 44), ("count", "u1"), ("trials", TRIAL, 53)]
SAMPLE = np.dtype({"names": ["twins"], "formats": [(LESSON, 2)], "itemsize": _core.SAMPLE_BYTES})


def self_played(name, drifts, trace_decay):
    rules = rules_of(name)
    books, core = len(drifts) * rules.book, engine_for(rules, None)._core
    return core.self_play(3, 0, books, drifts.tobytes(), 1.0, trace_decay, 1)


def samples_of(name, games):
    """Their targets have nothing from later turns."""
    return self_played(name, np.zeros((games, len(rules_of(name).notation.cells))), 0)[0]


def play(name, games):
    """Lessons by game, turn and twin."""
    return np.frombuffer(samples_of(name, games), SAMPLE)["twins"].reshape(games, -1, 2)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_twins_differ_only_in_where_the_last_tile_went(name):
    boards = play(name, 1)[0]["board"][:, :, : len(_core.Rules(rules_of(name).book).cells)]
    moved = 0
    for before, (played, twin) in zip(boards[:-1, 0], boards[1:], strict=True):
        (cell,), (other,) = np.flatnonzero(played != before), np.flatnonzero(twin != before)
        assert played[cell] == twin[other]
        moved += cell != other
    assert moved > 0.8 * len(boards)


def test_a_target_is_the_value_one_draw_ahead():
    """Up to the noise of trying only some tiles on several cells, which has no bias."""
    core, rules, errors = (
        engine_for(rules_of("easy"), None)._core,
        _core.Rules(rules_of("easy").book),
        [],
    )
    for lesson in play("easy", 12)[:, 1:-3].ravel():
        board = lesson["board"][:19].tobytes()
        ahead = core.value(board, SearchOptions(depth=1))[0] - rules.standing(board).lines
        errors.append(lesson["target"] - ahead)
    assert abs(np.mean(errors)) < 0.05
    assert np.std(errors) < 0.4


@pytest.mark.parametrize(("field", "wrong"), [("tile", 64), ("cell", 19), ("cell", 200)])
def test_a_damaged_trial_is_refused(field, wrong):
    sample = samples_of("easy", 1)[5 * SAMPLE.itemsize : 6 * SAMPLE.itemsize]
    core = engine_for(rules_of("easy"), None)._core
    gradient = np.frombuffer(bytearray(read_network(shipped_network("easy")).weights), np.float32)
    assert core.gradient(bytes(sample), gradient, 1)[0] > 0
    np.frombuffer(sample, SAMPLE)["twins"]["trials"][field][0, 0, 0] = wrong
    with pytest.raises(ValueError, match="damaged"):
        core.gradient(bytes(sample), gradient, 1)


@given(st.lists(st.lists(st.integers(0, 255), min_size=1, max_size=5), max_size=6))
def test_the_replay_holds_the_latest_samples(additions):
    replay, everything = Replay(5, 1), []
    for samples in additions:
        replay.add(np.array(samples, np.uint8))
        everything += samples
    assert replay.oldest_first().ravel().tolist() == everything[-5:]


def easy_targets(drifts, trace_decay):
    samples = self_played("easy", drifts, trace_decay)[0]
    return np.frombuffer(samples, SAMPLE)["twins"]["target"].reshape(len(drifts), -1, 2)


def test_a_drift_reaches_every_earlier_target_unfaded():
    drifts = np.zeros((2, 19))
    plain = easy_targets(drifts, 0)
    drifts[1, 12], drifts[1, 15] = 3, 0.5
    added = np.zeros_like(plain)
    added[1, :12], added[1, 12:15] = 3.5, 0.5
    assert easy_targets(drifts, 0) == pytest.approx(plain + added, abs=1e-4)


def test_a_trace_does_not_count_again_what_the_drift_foresaw():
    surprises = np.array(self_played("easy", np.zeros((2, 19)), 0)[2])
    assert surprises.std() > 0.1
    assert easy_targets(surprises, 0.7) == pytest.approx(easy_targets(surprises, 0), abs=1e-4)


def test_each_kind_of_box_has_its_own_drifts():
    usual = rules_of("limit")
    two_rays, summed = map(usual.with_changes, [{"rays": "sun-and-moon"}, {"scrapyard": "sum"}])
    drifts = Drifts(usual, 2)
    drifts.follow(1000 * [usual, two_rays], 1000 * [[1, 2], [-3, 0]])
    expected = np.frombuffer(drifts.expected([two_rays, summed, usual]))
    assert expected == pytest.approx([-3, 0, 0, 0, 1, 2], abs=1e-3)
