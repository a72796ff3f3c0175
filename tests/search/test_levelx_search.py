"""Level X's searches, exact values, simulated games and training."""

import json
import random
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limitx
import reference_levelx as reference
from limitx._families.levelx import _core
from limitx._families.levelx.notation import parse_roll
from limitx._model.options import search_options
from limitx._search.networks import read_network
from positions import game_of, rows
from reference_levelx import Seat, State, spell

seeds, player_counts = st.integers(0, 2**32), st.integers(2, 4)
DEPTH_1 = search_options(depth=1)
OPENING = limitx.new("levelx")._position.board

NARROW_WEIGHTS = _core.random_weights(32, 1)


def assert_exact_values(state, roll):
    hint = limitx.hint(game_of(state), roll)
    expected = {
        spell(move): reference.exact_shares(reference.play(state, move))[state.mover]
        for move in reference.moves(state, roll)
    }
    assert hint.exact
    assert {entry.move: entry.value for entry in hint.moves} == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("row", rows("levelx-endgames.jsonl"))
@pytest.mark.parametrize("limits", [{}, {"exact": True}, {"depth": 20}, {"time": 60}], ids=str)
def test_recorded_endgames(row, limits):
    game = limitx.from_dict({key: row[key] for key in ("game", "players", "to_move")})
    hint = limitx.hint(game, row["draw"], **limits)
    assert hint.exact
    assert {each.move: each.value for each in hint.moves} == pytest.approx(row["values"], abs=1e-9)


@settings(max_examples=15)
@given(st.integers(3, 4), seeds)
def test_last_rounds_agree_with_the_reference(players, seed):
    rng = random.Random(seed)
    while True:
        state, roll, _ = reference.random_game(players, rng)[-2]
        *_, second, first = sorted(reference.scores(state))
        if reference.last_round(state) and first - second < 15:
            break
    assert_exact_values(state, roll)
    assert limitx.evaluate(game_of(state)).values == pytest.approx(reference.exact_shares(state))


def small_ending(rng):
    """Two rows closed, one chip in each of the others, and most pieces a step from it or on X."""
    while True:
        closed = rng.sample(range(6), 2)
        taken = [11 - i - (i not in closed) for i in range(6)]
        first = [rng.randint(0, chips) for chips in taken]
        chips = [first, [total - own for total, own in zip(taken, first, strict=True)]]
        pieces = [[0] * 6, [0] * 6]
        for i, last in enumerate(reference.FIELDS.values()):
            if i not in closed:
                holder = rng.randrange(2)
                pieces[holder][i] = last
                pieces[1 - holder][i] = max(last - rng.choice([1, 1, 2]), 0)
        sets = [min(own) for own in chips]
        tiles = [reference.BONUSES[: sets[0]], reference.BONUSES[sets[0] : sum(sets)]]
        seats = (Seat(*map(tuple, parts)) for parts in zip(pieces, chips, tiles, strict=True))
        state = State(tuple(seats), rng.randrange(2))
        if sum(sets) < 4 and abs(int.__sub__(*reference.scores(state))) < 12:
            return state


@pytest.mark.parametrize("seed", range(6))
def test_endings_with_rounds_of_passes_agree_with_the_reference(seed):
    assert_exact_values(small_ending(random.Random(seed)), (1, 1, 2, 5))


@given(player_counts, seeds)
def test_what_is_called_exact_does_not_change_with_depth(players, seed):
    state, roll, _ = reference.random_game(players, random.Random(seed))[-players]
    game = game_of(state)
    deeper = {entry.move: entry for entry in limitx.hint(game, roll, depth=4).moves}
    for depth in (1, 2):
        for entry in limitx.hint(game, roll, depth=depth).moves:
            if entry.exact:
                assert deeper[entry.move].exact
                assert deeper[entry.move].value == pytest.approx(entry.value, abs=1e-11)


@pytest.mark.parametrize(("players", "depth"), [(2, 1), (3, 1), (4, 2), (2, 3)])
def test_each_depth_is_the_expectimax_of_the_one_before(players, depth):
    state, _, _ = reference.random_game(players, random.Random(depth))[20]
    game = game_of(state)
    values = limitx.evaluate(game, depth=depth).values
    assert sum(values) == pytest.approx(1)
    if depth < 3:
        best = [
            chance * limitx.hint(game, d, depth=depth).value for d, chance in game.draws().items()
        ]
        assert values[game.mover] == pytest.approx(sum(best))
    if depth > 1:

        def shares_after(move):
            return limitx.evaluate(game_of(reference.play(state, move)), depth=depth - 1).values

        assert values == pytest.approx(reference.mean_of_best(state, shares_after))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_default_looks_three_turns_ahead_on_any_thread_count(players):
    game = limitx.new("levelx", players=players)
    one, three = (limitx.hint(game, "2,2,2,3", threads=threads) for threads in (1, 3))
    assert (one.moves, one.nodes) == (three.moves, three.nodes)
    assert all(entry.depth >= 3 and not entry.exact for entry in one.moves)


@pytest.mark.parametrize("players", [2, 4])
def test_the_default_takes_only_close_moves_to_depth_four(players):
    """Early, where no play-outs change their values."""
    game = game_of(reference.random_game(players, random.Random(3))[4 * players][0])
    default = limitx.hint(game, "2,3,4,5")
    three, four = (
        {each.move: each.value for each in limitx.hint(game, "2,3,4,5", depth=depth).moves}
        for depth in (3, 4)
    )
    least = min(max(three.values()), default.value) - 0.02
    close = {move for move in three if three[move] >= least}
    assert default.best in close and len(close) < len(three)
    for each in default.moves:
        assert each.depth == (4 if each.move in close else 3)
        assert each.value == pytest.approx(four[each.move], abs=0 if each.move in close else 0.02)


def test_moves_are_deepened_too_when_the_best_falls_to_them():
    """With a random network, whose best move often falls at depth 4."""
    engine, overtaken = _core.Engine(32, NARROW_WEIGHTS, _core.kernels()[0]), 0
    for seed in range(8):
        state, roll, _ = reference.random_game(4, random.Random(seed))[-9]
        board, roll = game_of(state)._position.board, parse_roll(spell(roll))
        three = {row[0]: row[1] for row in engine.rank(board, roll, search_options(depth=3))[0]}
        moves = engine.rank(board, roll, search_options())[0]
        _, best, deepest, _ = moves[0]
        for move, _, depth, exact in moves:
            assert exact or depth <= deepest
            if deepest == 4 and not exact:
                assert depth == 4 or three[move] < best - 0.02
                overtaken += depth == 4 and three[move] < max(three.values()) - 0.02
    assert overtaken


def test_at_depth_four_rivals_at_a_larger_table_play_as_depth_one_does():
    @cache
    def shares(game, rivals):
        if not rivals:
            return np.array(limitx.evaluate(game, depth=1).values)
        return sum(
            chance * shares(after(game, roll, limitx.choose(game, roll, depth=1)), rivals - 1)
            for roll, chance in game.draws().items()
        )

    def after(game, roll, move):
        return game.play(roll, move)._as_start()

    game = game_of(reference.random_game(4, random.Random(3))[-14][0])
    for each in limitx.hint(game, "2,2,2,2", depth=4).moves:
        expected = shares(after(game, "2,2,2,2", each.move), 2)[game.mover]
        assert each.value == pytest.approx(expected)


def test_moves_left_at_depth_three_move_as_the_deeper_ones_did():
    game = game_of(reference.random_game(4, random.Random(3))[16][0])
    three = {each.move: each.value for each in limitx.hint(game, "2,3,4,5", depth=3).moves}
    moves = limitx.hint(game, "2,3,4,5").moves
    deep = sum(each.value - three[each.move] for each in moves if each.depth == 4)
    shallow = [each.value - three[each.move] for each in moves if each.depth == 3]
    assert shallow and all(change * deep > 0 for change in shallow)


@pytest.mark.parametrize("mover", [0, 1])
@pytest.mark.parametrize("limits", [{}, {"depth": 1}], ids=str)
def test_a_decided_game_is_played_for_points(mover, limits):
    leader = Seat((0, 0, 3, 0, 2, 0), (10, 9, 6, 6, 5, 0))
    state = State((leader, Seat((4, 4, 0, 3, 0, 2), (0, 0, 0, 0, 0, 1))), mover)
    hint = limitx.hint(game_of(state), "1,1,3,4", **limits)
    by_greed = sorted(reference.moves(state, (1, 1, 3, 4)), key=lambda m: reference.greed(state, m))
    assert [entry.move for entry in hint.moves] == [spell(move) for move in reversed(by_greed)]
    assert (hint.value, hint.exact) == (1 - mover, True)


def test_a_small_cache_puts_an_ending_out_of_reach_but_changes_no_default():
    game = game_of(
        State(
            (
                Seat((4, 2, 0, 3, 0, 0), (5, 4, 3, 3, 7, 0)),
                Seat((1, 4, 3, 0, 0, 0), (4, 4, 4, 3, 0, 6)),
            )
        )
    )
    solved = limitx.hint(game, "2222", exact=True)
    with pytest.raises(limitx.OutOfReachError):
        limitx.hint(game, "2222", exact=True, cache_mb=1)
    assert limitx.hint(game, "2222", cache_mb=1).moves == solved.moves


@pytest.mark.parametrize(
    "players",
    [["engine:1", "greedy"], ["greedy", "random", "engine:2"], ["random", "engine:1"] * 2],
    ids=",".join,
)
def test_simulated_games_follow_their_players_as_seats_rotate(players, tmp_path):
    out = tmp_path / "games.jsonl"
    run = limitx.simulate("levelx", players=players, games=5, first=2, seed=3, out=out)
    for index, line in enumerate(out.read_text().splitlines()):
        seated = [(seat + index + 2) % len(players) for seat in range(len(players))]
        game = limitx.loads(line).start
        for draw, move in json.loads(line)["moves"]:
            strategy, _, depth = players[seated[game.mover]].partition(":")
            if strategy == "engine":
                assert move == limitx.hint(game, draw, depth=int(depth)).best
            if strategy == "greedy":
                state = reference.state_of(game)
                legal = reference.moves(state, tuple(map(int, draw.split(","))))
                assert move == spell(max(legal, key=lambda m, s=state: reference.greed(s, m)))
            game = game.play(draw, move)
        score, results = game.score(), [run.players[player] for player in seated]
        assert score.finished
        assert score.shares == tuple(result.values[index] for result in results)
        assert score.totals == tuple(result.parts["points"][index] for result in results)


def test_luck_has_mean_zero_and_narrows_the_interval():
    run = limitx.simulate("levelx", players=["engine:1", "greedy", "random"], games=300, luck=True)
    for player in run.players:
        assert abs(player.luck.mean()) < 4 * player.luck.std() / 300**0.5
    even = limitx.simulate("levelx", depth=1, games=100, luck=True).players[0]
    assert even.luck_adjusted.sd < even.sd / 2


def test_the_engine_beats_greedy():
    assert limitx.simulate("levelx", players=["engine:1", "greedy"], games=500).mean > 0.925


@pytest.mark.parametrize("players", [2, 3, 4])
def test_games_end_whatever_the_network(players):
    start = limitx.new("levelx", players=players)._position.board
    huge = np.frombuffer(NARROW_WEIGHTS, np.float32) * np.float32(1e30)
    for weights in (NARROW_WEIGHTS, bytes(len(NARROW_WEIGHTS)), huge.tobytes()):
        engine = _core.Engine(32, weights, "portable")
        played = engine.play(
            start, [("engine", DEPTH_1, engine)] * players, 1, 0, 10, 2, False, True
        )
        assert np.frombuffer(played.shares).reshape(-1, players).sum(axis=1) == pytest.approx(1)


def test_a_game_in_which_everyone_passes_for_ever_ends_at_its_score():
    # Every unit counts the active features, and each piece on the board helps the next mover.
    weights = np.ones(len(_core.random_weights(32, 1)) // 4, np.float32)
    weights[_core.threat_weights(32)] = weights[_core.late_feature_weights(32)] = 0
    last = np.zeros((17, 16))
    last[:16, 0], last[16, 0] = 1 / 16, -27
    layers = [np.full(32 * 16, 1 / 32), np.zeros(16), np.full(16 * 16, 1 / 16), np.zeros(16)]
    dense = np.concatenate([*layers, last.ravel()])
    weights[-len(dense) :] = dense
    engine = _core.Engine(32, weights.tobytes(), "portable", gated=False)
    played = engine.play(OPENING, [("engine", DEPTH_1, engine)] * 2, 1, 0, 1, 1, False, True)
    assert {_core.MOVES[move] for move in played.turns[0][1::2]} == {()}
    assert list(np.frombuffer(played.shares)) == [0.5, 0.5]


def test_steps_against_the_gradient_lower_the_error():
    weights = np.frombuffer(NARROW_WEIGHTS, np.float32).copy()
    samples = _core.Engine(32, weights.tobytes(), "portable").self_play(1, 0, 8, 2)
    gradient, errors = np.empty_like(weights), []
    for _ in range(30):
        engine = _core.Engine(32, weights.tobytes(), "portable")
        errors.append(engine.gradient(samples, 0, gradient)[0])
        weights -= 0.01 * gradient / np.linalg.norm(gradient)
    assert errors[-1] < 0.8 * errors[0]


def test_training_gives_one_network_on_any_thread_count_and_kernel(tmp_path, monkeypatch):
    networks = set()
    for threads, kernel in enumerate(_core.kernels(), 1):
        monkeypatch.setenv("LIMITX_KERNEL", kernel)
        limitx.train("levelx", tmp_path / kernel, games=100, width=32, threads=threads)
        networks.add(read_network(tmp_path / kernel).weights)
    assert len(networks) == 1
    assert networks != {bytes(_core.random_weights(32, 0))}


@pytest.mark.parametrize(
    "call",
    [
        lambda engine: engine.rank(OPENING, 126, DEPTH_1),
        lambda engine: engine.rank(OPENING, -1, DEPTH_1),
        lambda engine: engine.rank(None, 0, DEPTH_1),
        lambda engine: engine.value(OPENING, DEPTH_1._replace(depth=-1)),
        lambda engine: engine.value(OPENING, DEPTH_1._replace(depth=10**6)),
        lambda engine: engine.value(OPENING, DEPTH_1._replace(threads=0)),
        lambda engine: engine.value(OPENING, DEPTH_1._replace(seconds=float("nan"))),
        lambda engine: engine.play(
            OPENING, [("engine", DEPTH_1, engine)] * 5, 0, 0, 1, 1, False, True
        ),
        lambda engine: engine.play(
            OPENING, [("lazy", DEPTH_1, engine)] * 2, 0, 0, 1, 1, False, True
        ),
        lambda engine: engine.play(
            OPENING, [("random", DEPTH_1, engine)] * 2, 0, 0, 2**60, 1, False, True
        ),
        lambda engine: engine.play(OPENING, [("engine", DEPTH_1, None)] * 2, 0, 0, 1, 1, 0, 0),
        lambda engine: engine.self_play(0, 0, 2**60, 1),
        lambda engine: engine.gradient(engine.self_play(0, 0, 1, 1), 1, np.empty(3, np.float32)),
        lambda engine: engine.gradient(
            b"\xff" * _core.PAIR_BYTES, 1, np.frombuffer(bytearray(NARROW_WEIGHTS), np.float32)
        ),
        lambda _: _core.Engine(32, b"", "portable"),
        lambda engine: engine.gradient(
            engine.self_play(0, 0, 1, 1)[: _core.PAIR_BYTES // 2],
            1,
            np.frombuffer(bytearray(NARROW_WEIGHTS), np.float32),
        ),
        lambda _: _core.Engine(48, NARROW_WEIGHTS, "portable"),
        lambda _: _core.Engine(32, b"\xff" * len(NARROW_WEIGHTS), "portable"),
        lambda _: _core.Board([Seat()] * 5, 0),
        lambda _: _core.Board([Seat()] * 2, 2),
        lambda _: _core.Board([Seat(pieces=(-1,) * 6)] * 2, 0),
        lambda _: OPENING.play(0, 64),
        lambda _: _core.grouping(200, 0),
    ],
)
def test_the_binding_refuses_what_the_core_cannot_take(call):
    with pytest.raises((ValueError, TypeError, OverflowError)):
        call(_core.Engine(32, NARROW_WEIGHTS, "portable"))
