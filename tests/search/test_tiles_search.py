import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limitx
import reference_tiles as reference
from core_parts import plain_solver, solve_with_tables
from positions import DATA, TILE_GAMES, boards, finished_game, game_in, rows, self_play, without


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


@pytest.mark.parametrize(
    ("name", "network", "empty", "bound"),
    [("limit", "fast", 5, 0.85), ("limit", None, 6, 0.95), ("easy", None, 6, 0.85)],
)
def test_depth_two_is_nearer_the_truth_than_the_mean_of_the_next_evaluations(
    name, network, empty, bound
):
    """With no correction carried on the ratio is 1. A better network has less to gain."""
    searched, averaged = 0, 0
    for seed in range(300):  # a few large errors make up most of each sum
        game, draw = self_play(name, seed)[-empty]
        hint = limitx.hint(game, draw, depth=2, network=network)
        after = game.play(draw, hint.best)
        truth = limitx.evaluate(after, exact=True).value
        searched += (hint.value - truth) ** 2
        averaged += (limitx.evaluate(after, depth=1, network=network).value - truth) ** 2
    assert searched < bound * averaged


def test_a_move_that_is_not_deepened_is_nearer_a_deeper_value_than_its_evaluation_is():
    shown, evaluated = 0, 0
    for seed in range(50):
        game, draw = self_play("limit", seed)[-26]
        evaluations = values(limitx.hint(game, draw, time=0))
        left = [move for move in limitx.hint(game, draw, depth=2).moves if move.depth == 1]
        for move in left[:1]:
            deeper = limitx.evaluate(game.play(draw, move.move), depth=2).value
            shown += (move.value - deeper) ** 2
            evaluated += (evaluations[move.move] - deeper) ** 2
    assert shown < 0.85 * evaluated


@settings(max_examples=300)
@given(data=st.data())
def test_a_move_that_is_not_deepened_keeps_to_the_points_that_are_possible(data):
    game = data.draw(boards("easy", st.integers(4, 12)))
    draw = data.draw(st.sampled_from(list(game.draws())))
    for move in limitx.hint(game, draw, depth=2, network=DATA / "layout-1-easy.lxn").moves:
        score = game.play(draw, move.move).score()
        assert move.value >= score.total
        if all(line.state in ("complete", "dead") for line in score.all_lines):
            assert move.value == score.total


def test_only_the_default_search_leaves_a_distant_runner_up_at_depth_two():
    depths = set()
    for game, draw in self_play("limit", 7)[-22:-10]:
        first, second = limitx.hint(game, draw, depth=2).moves[:2]
        default, asked = (limitx.hint(game, draw, depth=depth).moves for depth in (None, 3))
        assert default[0].depth >= 3 and asked[1].depth == 3
        if second.loss > 3.5:
            assert default[0].move == asked[0].move == first.move
            depths.add(default[1].depth)
        elif second.loss < 2.5:
            assert default[1].depth >= 3
    assert 2 in depths


@pytest.mark.parametrize(
    ("name", "cells"), [("limit", "S1 S4 S5 D4 C3"), ("easy", "A1 B2 B3 C3 D1 D2 E3")]
)
@pytest.mark.parametrize("seed", range(2))
def test_the_costly_ceilings_change_no_value(name, cells, seed):
    # They only come into use with so many empty cells, and in Limit with some on each board.
    game = without(finished_game(name, seed), cells.split())
    solve = plain_solver(name, 64)
    draws = game.draws() if name == "limit" else {game.random_draw(seed): 1}
    truth = sum(chance * max(solve(game, draw).values()) for draw, chance in draws.items())
    found = limitx.evaluate(game) if name == "limit" else limitx.hint(game, *draws)
    assert found.value == pytest.approx(truth, abs=1e-9)


def test_full_tables_of_the_last_turns_change_no_value():
    game = without(finished_game("limit", 1), ["S1", "S2", "S4", "S6", "S7"])
    cramped, times_full = solve_with_tables(game, table_mb=1)
    assert times_full > 10
    assert solve_with_tables(game, table_mb=32) == (cramped, 0)
    assert cramped == pytest.approx(limitx.evaluate(game, exact=True).value, abs=1e-9)


@pytest.mark.parametrize(
    ("name", "cells", "hint_is_exact", "value_is_exact"),
    [
        ("limit", "A1 B3 S1 S2 S6 S7", True, True),
        ("limit", "A1 B3 C2 D4 S1 S2 S6", True, False),
        ("limit", "A1 B3 C2 S1 S2 S4 S6", False, False),
        ("limit", "A1 A2 B1 B3 C2 D2 E1 E3", False, False),
        ("easy", "A1 A2 B1 B3 C2 D2 E1 E3", True, True),
        ("easy", "A1 A2 B1 B3 C2 C5 D2 E1 E3", True, False),
        ("easy", "A1 A2 B1 B3 C2 C5 D2 D3 E1 E3", False, False),
    ],
)
def test_the_default_turns_exact_where_the_manual_says(name, cells, hint_is_exact, value_is_exact):
    game = without(finished_game(name, 2), cells.split())
    assert limitx.hint(game, game.random_draw(0)).exact == hint_is_exact
    assert limitx.evaluate(game).exact == value_is_exact


@pytest.mark.parametrize("name", TILE_GAMES)
@pytest.mark.parametrize(("poor", "games"), [(True, 40), (False, 8)])
def test_a_game_at_depth_one_follows_the_hints(name, poor, games, tmp_path):
    # A poor network's two outputs often disagree, so its best evaluation is often not promising.
    options = {"depth": 1, "network": DATA / f"layout-1-{name}.lxn" if poor else None}
    limitx.simulate(name, games=games, out=tmp_path / "games", **options)
    for line in (tmp_path / "games").read_text().splitlines():
        game = limitx.new(name)
        for draw, move in json.loads(line)["moves"]:
            assert limitx.hint(game, draw, **options).best == move
            game = game.play(draw, move)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_a_depth_that_reaches_the_end_gives_the_exact_values(name):
    game, draw = self_play(name, 3)[-3]
    deep, exact = limitx.hint(game, draw, depth=30), limitx.hint(game, draw, exact=True)
    assert deep.exact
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


@pytest.mark.parametrize(
    ("name", "empty", "limits"),
    [("limit", 7, {"exact": True}), ("easy", 10, {"depth": 5}), ("limit", 10, {"depth": 4})],
)
def test_a_full_cache_changes_no_value(name, empty, limits):
    turn = self_play(name, 4)[-empty]
    cramped = limitx.hint(*turn, threads=1, cache_mb=1, **limits)
    roomy = limitx.hint(*turn, threads=1, **limits)
    # On one thread, only an entry that was pushed out is ever computed twice.
    assert cramped.nodes > 1.05 * roomy.nodes
    assert cramped.moves == roomy.moves
