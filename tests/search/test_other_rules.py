"""Every way of scoring, under the rules of any box, against the plain references."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limitx
import reference_tiles as reference
from core_parts import plain_solver, planned_score
from positions import boards, game_in, planned_board, random_rules, rows, without

GENEROUS = {"rays": "sun-and-moon", "scrapyard": "sum", "gold": ["12-11-10"], "silver": ["9-7-8"]}


def values_of(game, draw, **search):
    return {move.move: move.value for move in limitx.hint(game, draw, **search).moves}


@settings(max_examples=200)
@given(game=boards("limit", st.integers(0, 6), any_rules=True))
def test_the_score_follows_the_rules(game):
    board, score = reference.board_of(game), game.score()
    expected = reference.score("limit", board, game.rules)
    assert {part: getattr(score, part) for part in expected} == expected
    assert score.scrapyard_standing.points == reference.scrapyard_points(board, game.rules)
    assert sum(ray.points for ray in score.rays) == score.ray
    assert all(game.board[cell].symbol == ray.symbol for ray in score.rays for cell in ray.cells)


@pytest.mark.parametrize("row", rows("other-rules.jsonl"))
def test_known_endings(row):
    hint = limitx.hint(game_in(row), row["draw"])
    assert hint.exact
    assert {move.move: move.value for move in hint.moves} == pytest.approx(row["values"], abs=1e-5)


@settings(max_examples=15)
@given(game=boards("limit", st.integers(2, 3), any_rules=True), seed=st.integers(0, 99))
def test_short_endings_against_python(game, seed):
    draw = game.random_draw(seed)
    board, tile = reference.board_of(game), game.tile(draw).numbers
    truth = reference.move_values("limit", board, tile, game.rules)
    assert values_of(game, draw, exact=True) == pytest.approx(truth)


# With six, the solver also takes the two boards apart.
@settings(max_examples=30)
@given(game=boards("limit", st.sampled_from([5, 5, 5, 6]), any_rules=True), seed=st.integers(0, 99))
def test_long_endings_against_plain_expectimax(game, seed):
    draw = game.random_draw(seed)
    truth = plain_solver("limit", cache_mb=64, rules=game.rules)(game, draw)
    assert values_of(game, draw, exact=True) == pytest.approx(truth, abs=1e-9)


@settings(max_examples=10)
@given(game=boards("limit", st.just(3), any_rules=True), seed=st.integers(0, 99))
def test_the_chance_of_a_target_against_python(game, seed):
    draw = game.random_draw(seed)
    target = max(round(limitx.hint(game, draw, exact=True).value), 1)
    board, tile = reference.board_of(game), game.tile(draw).numbers
    truth = reference.move_values("limit", board, tile, game.rules, lambda total: total >= target)
    assert values_of(game, draw, exact=True, aim=target) == pytest.approx(truth)


@settings(max_examples=100)
@given(game=boards("limit", st.just(0), any_rules=True))
def test_a_plan_promises_no_less_than_its_board_scores(game):
    assert game.score().total <= planned_score(game) <= game.score().total + 29


@pytest.mark.parametrize("seed", range(6))
def test_the_model_of_the_best_board_claims_what_a_board_scores(seed):
    cp_model = pytest.importorskip("ortools.sat.python.cp_model")
    from limitx._families.tiles.best.bound import counting_bound
    from limitx._families.tiles.best.model import BoardModel

    rng = random.Random(seed)
    board = planned_board("limit", rng)
    game = limitx.from_dict({"board": board, "rules": random_rules(rng, board)})
    rules, tiles = game._notation.rules, game._position
    claims = []
    for placed in tiles, tiles[36::-1] + tiles[37:]:  # the model gives only one of the two its due
        model, solver = BoardModel(rules, sorted(tiles)), cp_model.CpSolver()
        model.program.add_bool_and([model.placed[pair] for pair in enumerate(placed)])
        solver.parameters.num_workers = 1
        if solver.solve(model.program) == cp_model.OPTIMAL:
            claims.append(solver.objective_value)
    assert round(max(claims)) == game.score().total
    assert counting_bound(rules, tiles) >= game.score().total


def test_simulated_games_are_scored_by_their_rules(tmp_path):
    out = tmp_path / "games.jsonl"
    run = limitx.simulate(limitx.new(rules=GENEROUS), games=6, depth=1, out=out)
    games = list(map(limitx.loads, out.read_text().splitlines()))
    assert all(game.rules == GENEROUS for game in games)
    totals = [
        reference.score("limit", reference.board_of(game), GENEROUS)["total"] for game in games
    ]
    assert run.player.values.tolist() == totals
    assert any(len(game.score().rays) == 2 for game in games)


def test_reasons_count_both_rays():
    rng = random.Random(3)
    board = planned_board("limit", rng)
    full = limitx.from_dict({"board": board, "rules": random_rules(rng, board) | GENEROUS})
    game = without(full, ["A1", "D4", "G4", "S1"])
    for facts in limitx.why(limitx.hint(game, full.board["D4"].name)).moves.values():
        tiles = sum(int(length) * chance for length, chance in facts["ray"]["lengths"].items())
        assert 10 * tiles == pytest.approx(facts["parts"]["ray"])


def test_reviews_keep_rule_sets_apart():
    games = [limitx.new(rules=rules).play("12-11-10", "D4") for rules in (None, GENEROUS, GENEROUS)]
    summary = limitx.review_games(games, depth=1, threads=2)
    assert (summary.games, summary.repeated) == (2, 1)
    assert [player["rules"] for player in summary.players] == [{}, GENEROUS]
    assert "the ScrapYard adds up" in summary.to_html()


def test_an_environment_rewards_by_its_rules():
    gymnasium = pytest.importorskip("gymnasium")
    import limitx.envs

    env = gymnasium.make("limitx/Limit-v0", rules=GENEROUS).unwrapped
    env.reset(seed=1)
    total = 0
    while not env.game.finished:
        total += env.step(env.moves.index(limitx.hint(env.game, env.draw, depth=1).best))[1]
    assert total == reference.score("limit", reference.board_of(env.game), GENEROUS)["total"]
