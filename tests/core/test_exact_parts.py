"""The exact solver's bounds and its own copies of scoring, each against plain expectimax.

Plain expectimax scores by rules/scoring.h alone, which test_tiles_rules.py holds to the reference.
"""

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from core_parts import part_values, plain_solver
from limitx._families.tiles._core import kernels
from positions import boards

ROUNDING = 1e-9


def turn_of(data, name, empty):
    game = data.draw(boards(name, empty, any_rules=name == "limit" and data.draw(st.booleans())))
    return game, data.draw(st.sampled_from(list(game.draws())))


def true_values(game, draw):
    return plain_solver(game.name, cache_mb=1, rules=game.rules)(game, draw)


@pytest.mark.parametrize(
    ("part", "name", "most_empty"),
    [
        ("ceiling", "limit", 4),
        ("ceiling", "easy", 5),
        ("line_ceiling", "limit", 4),
        ("line_ceiling", "easy", 5),
        ("boards_apart", "limit", 4),
        ("relaxed_ceiling", "easy", 4),
    ],
)
# In Limit, the lines' own ceilings apply to about one position in eight.
@settings(max_examples=200, suppress_health_check=[HealthCheck.filter_too_much])
@given(data=st.data())
def test_a_ceiling_is_never_below_the_true_value(part, name, most_empty, data):
    game, draw = turn_of(data, name, st.integers(2, most_empty))
    ceilings = part_values(part, game, draw)
    assume(ceilings)
    for move, value in true_values(game, draw).items():
        assert ceilings[move] >= value - ROUNDING


@pytest.mark.parametrize(
    ("part", "name", "empty"),
    [
        ("last_cell", "limit", 2),
        ("last_cell", "easy", 2),
        ("tables", "limit", 4),
        ("tables", "easy", 4),
        ("formula", "easy", 4),
    ],
)
@settings(max_examples=200)
@given(data=st.data())
def test_a_quick_count_of_the_last_turns_gives_the_true_value(part, name, empty, data):
    game, draw = turn_of(data, name, st.just(empty))
    truth = true_values(game, draw)
    for avx2 in {False, "avx2" in kernels()}:
        assert part_values(part, game, draw, avx2) == pytest.approx(truth, abs=ROUNDING)


@settings(max_examples=200)
@given(data=st.data())
def test_tables_that_cannot_reach_their_floor_give_a_ceiling_under_it(data):
    game, draw = turn_of(data, "limit", st.just(4))
    found = part_values("tables_cut_short", game, draw)
    for move, value in true_values(game, draw).items():
        assert value - ROUNDING <= found[move] <= value + 10 + ROUNDING
