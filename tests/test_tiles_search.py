import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limitx
import reference_tiles as reference
from positions import TILE_GAMES, boards, finished_game, game_in, rows, self_play


def values(hint):
    return {entry.move: entry.value for entry in hint.moves}


@pytest.mark.parametrize("row", rows("endgames.jsonl"))
def test_recorded_endgames_are_solved(row):
    hint = limitx.hint(game_in(row), row["draw"], exact=True)
    assert hint.exact
    assert values(hint) == pytest.approx(row["values"], abs=1e-6)


@pytest.mark.parametrize(("name", "most_empty"), [("limit", 3), ("easy", 4)])
@settings(max_examples=20)
@given(data=st.data())
def test_exact_values_agree_with_the_reference(name, most_empty, data):
    game = data.draw(boards(name, st.integers(1, most_empty)))
    draw = data.draw(st.sampled_from(list(game.draws())))
    expected = reference.move_values(name, reference.board_of(game), game.tile(draw).numbers)
    hint = limitx.hint(game, draw, exact=True)
    assert hint.exact
    assert values(hint) == pytest.approx({c: float(v) for c, v in expected.items()}, abs=1e-9)


@pytest.mark.parametrize("name", TILE_GAMES)
@pytest.mark.parametrize(
    ("limits", "empty"),
    [({"depth": 1}, (1, 19)), ({"depth": 2}, (1, 7)), ({"exact": True}, (1, 4))],
)
@settings(max_examples=6)
@given(data=st.data())
def test_the_value_before_a_draw_is_the_mean_of_the_best_after_it(name, limits, empty, data):
    game = data.draw(boards(name, st.integers(*empty)))
    mean = sum(p * limitx.hint(game, draw, **limits).value for draw, p in game.draws().items())
    assert limitx.evaluate(game, **limits).value == pytest.approx(mean, abs=1e-6)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_the_default_hint_is_exact_with_five_empty_cells(name):
    game, draw = self_play(name, 2)[-5]
    assert limitx.hint(game, draw).exact
    assert limitx.evaluate(game).exact


@pytest.mark.parametrize("name", TILE_GAMES)
def test_a_depth_that_reaches_the_end_gives_the_exact_values(name):
    game, draw = self_play(name, 3)[-3]
    deep, exact = limitx.hint(game, draw, depth=30), limitx.hint(game, draw, exact=True)
    assert values(deep) == pytest.approx(values(exact), abs=1e-6)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_a_full_board_is_worth_its_score(name):
    game = finished_game(name, 1)
    evaluation = limitx.evaluate(game)
    assert (evaluation.value, evaluation.exact) == (game.score().total, True)


@pytest.mark.parametrize("name", TILE_GAMES)
@pytest.mark.parametrize(("turn", "limits"), [(9, {"depth": 2}), (-5, {"exact": True})])
def test_the_order_of_earlier_moves_does_not_matter(name, turn, limits):
    game, draw = self_play(name, 4)[turn]
    moves = random.Random(0).sample(game.history, len(game.history))
    shuffled = limitx.from_dict({"game": name, "moves": moves})
    assert limitx.hint(shuffled, draw, **limits).moves == limitx.hint(game, draw, **limits).moves


def test_a_small_cache_changes_no_value():
    game, draw = self_play("limit", 4)[-5]
    small = limitx.hint(game, draw, exact=True, cache_mb=1)
    assert small.moves == limitx.hint(game, draw, exact=True).moves


def test_limit_at_depth_one_averages_at_least_515():
    assert limitx.simulate("limit", games=400, seed=2006, depth=1).mean >= 515
