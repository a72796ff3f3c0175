"""The search for the win or for a number of points."""

import random
import signal
import threading
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limitx
import reference_tiles as reference
from limitx._families.tiles import _core
from limitx._model.options import SearchOptions
from limitx._model.registry import rules_of
from limitx._search.loading import engine_for
from positions import TILE_GAMES, boards, table_play
from reference_aims import Ending

DEFAULT_REACH = {"limit": 5, "easy": 6}


def table_of(name, seats):
    return limitx.from_dict({"format": 2, "game": name, "players": [{"board": b} for b in seats]})


def plain_boards(table):
    """From the mover on."""
    seats = [frozenset(reference.board_of(board).items()) for board in table.boards]
    return seats[table.mover :] + seats[: table.mover]


@st.composite
def close_tables(draw, name, empty):
    """Boards that differ by a few swaps, so that the win is open and ties are common."""
    own = reference.board_of(draw(boards(name, empty)))
    rng = random.Random(draw(st.integers(0, 2**32)))
    seats = [own]
    for _ in range(draw(st.integers(1, 5))):
        rival = dict.fromkeys(reference.CELLS[name]) | own
        for _ in range(rng.randrange(3)):
            first, second = rng.sample(sorted(rival), 2)
            rival[first], rival[second] = rival[second], rival[first]
        seats.append({cell: tile for cell, tile in rival.items() if tile})
    return table_of(name, seats).for_player(rng.randrange(len(seats)) + 1)


def some_draw(data, game):
    return data.draw(st.sampled_from(sorted(game.draws())))


def numbers(draw):
    return tuple(map(int, draw.split("-")))


@pytest.mark.parametrize(("name", "most"), [("limit", 3), ("easy", 4)])
@settings(max_examples=4, deadline=None)
@given(data=st.data())
def test_exact_shares_are_those_of_a_plain_expectimax(name, most, data):
    table = data.draw(close_tables(name, st.sampled_from(range(most, 0, -1))))
    draw, rival = some_draw(data, table), table.for_player((table.mover + 1) % table.seats + 1)
    if data.draw(st.booleans()):
        recorded = data.draw(st.sampled_from(rival.moves(draw)))
        table = rival.play(draw, recorded).for_player(table.mover + 1)
    ending = Ending(name, "win")
    expected = ending.after_draw(plain_boards(table), numbers(draw))
    means = ending.means(plain_boards(table)[0], numbers(draw))
    hint = limitx.hint(table, draw)
    assert hint.exact
    assert [(move.move, move.value, move.expected) for move in hint.moves] == [
        (cell, float(expected[cell][0]), float(means[cell]))
        for cell in sorted(means, key=lambda cell: (-expected[cell][0], -means[cell]))
    ]
    if table.pending:
        values = limitx.evaluate(table).values
        from_mover = values[table.mover :] + values[: table.mover]
        placed = [ending.for_the_mean(board, numbers(draw)) for board in plain_boards(table)]
        assert from_mover == tuple(map(float, ending.standings(placed)))


@pytest.mark.parametrize(("name", "most"), [("limit", 2), ("easy", 3)])
@settings(max_examples=4, deadline=None)
@given(data=st.data())
def test_so_are_the_shares_before_the_draw(name, most, data):
    table = data.draw(close_tables(name, st.sampled_from(range(most, -1, -1))))
    values = limitx.evaluate(table).values
    expected = Ending(name, "win").standings(plain_boards(table))
    assert values[table.mover :] + values[: table.mover] == tuple(map(float, expected))


@pytest.mark.parametrize(("name", "empty"), [("limit", 3), ("easy", 4)])
@settings(max_examples=4, deadline=None)
@given(data=st.data())
def test_so_are_the_chances_of_a_target(name, empty, data):
    game = data.draw(boards(name, st.just(empty)))
    draw = some_draw(data, game)
    target = max(1, round(limitx.hint(game, draw).value) + data.draw(st.integers(-10, 30)))
    board = frozenset(reference.board_of(game).items())
    expected = Ending(name, target).after_draw([board], numbers(draw))
    found = {move.move: move.value for move in limitx.hint(game, draw, aim=target).moves}
    assert found == {cell: float(chances[0]) for cell, chances in expected.items()}


@cache
def open_ending(name, empty, seats=2):
    """The first seeded table that neither side has decided with so many cells empty."""
    turns = (table_play(name, seed, seats)[-empty] for seed in range(99))
    return next(turn for turn in turns if 0.2 < limitx.hint(*turn, depth=1).value < 0.8)


@pytest.mark.parametrize(("name", "empty"), [("limit", 4), ("easy", 5)])
def test_the_chance_of_a_target_is_the_mean_of_the_hints_after_it(name, empty):
    board = open_ending(name, empty)[0].boards[0]
    aim = round(limitx.evaluate(board).value)
    hints = [limitx.hint(board, draw, aim=aim, cache_mb=1).value for draw in board.draws()]
    before = limitx.evaluate(board, aim=aim)
    assert before.exact and 0 < before.value < 1
    assert before.value == pytest.approx(sum(hints) / len(hints), abs=1e-12)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_what_is_exact(name):
    reach = DEFAULT_REACH[name]
    assert limitx.hint(*open_ending(name, reach)).exact
    assert limitx.hint(*open_ending(name, reach - 1), depth=1).exact
    assert limitx.hint(*open_ending(name, reach), time=600).exact
    assert not limitx.hint(*open_ending(name, reach + 1), depth=2).exact
    assert not limitx.hint(*open_ending(name, reach), time=0).exact
    for too_far in {"exact": True}, {"depth": reach + 1}:
        with pytest.raises(limitx.OutOfReachError, match=f"in reach with {reach + 1} "):
            limitx.hint(*table_play(name, 0, 2)[-reach - 2], **too_far)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_estimates_lie_near_the_exact_chances(name):
    turns = [table_play(name, seed, 2)[-DEFAULT_REACH[name]] for seed in range(6)]
    errors = [limitx.hint(*turn, depth=1).value - limitx.hint(*turn).value for turn in turns]
    assert 0 < sum(map(abs, errors)) / len(errors) < 0.1


@pytest.mark.parametrize("name", TILE_GAMES)
@pytest.mark.parametrize("turn", [0, 5, -9])
def test_every_move_gets_a_chance_and_its_mean(name, turn):
    table, draw = table_play(name, 1, 3)[turn]
    hint, means = (limitx.hint(table, draw, depth=2, aim=aim) for aim in ("win", "score"))
    assert {m.move: m.expected for m in hint.moves} == {m.move: m.value for m in means.moves}
    chances = [move.value for move in hint.moves]
    assert chances == sorted(chances, reverse=True) and 0 <= chances[-1] < chances[0] < 1
    assert sum(limitx.evaluate(table, depth=1).values) == pytest.approx(1)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_a_higher_target_is_less_likely(name):
    table, draw = table_play(name, 2, 2)[-10]
    mean = round(limitx.hint(table, draw, depth=1, aim="score").value)
    targets = [1, mean - 15, mean, mean + 15, 10_000]
    chances = [limitx.hint(table, draw, depth=1, aim=target).value for target in targets]
    assert chances[0] == 1 > chances[1] > chances[2] > chances[3] > chances[4] == 0


@pytest.mark.parametrize("name", TILE_GAMES)
def test_every_kernel_gives_the_same_bits(name, monkeypatch):
    answers = set()
    for threads, kernel in enumerate(_core.kernels(), 1):
        monkeypatch.setenv("LIMITX_KERNEL", kernel)
        answers.add(limitx.hint(*open_ending(name, 8), depth=2, threads=threads).moves)
    assert len(answers) == 1


@pytest.mark.parametrize(("empty", "effort"), [(7, {"exact": True}), (14, {"time": 600})])
def test_ctrl_c_stops_a_search(empty, effort):
    turn = open_ending("easy", empty)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        while True:
            limitx.hint(*turn, **effort)


@pytest.mark.parametrize(("name", "target"), [("limit", 560), ("easy", 170)])
def test_a_simulated_player_makes_the_moves_of_its_hints(name, target, tmp_path):
    start, _ = table_play(name, 4, 3)[-7]
    efforts = [("win", 2), (target, 1), ("score", 1)]
    players = [f"engine:{depth}@{aim}" for aim, depth in efforts]
    run = limitx.simulate(start, games=2, players=players, out=tmp_path / "games")
    finals = [limitx.loads(line) for line in (tmp_path / "games").read_text().splitlines()]
    for final, share in zip(finals, run.values, strict=True):
        table = start
        for draw, move in final.history[-7:]:
            hints = [
                limitx.hint(table, draw, aim=aim, depth=depth, player=seat).best
                for seat, (aim, depth) in enumerate(efforts, 1)
            ]
            assert hints == move.split(",")
            table = table.play(draw, move)
        assert share == limitx.evaluate(final).values[0]


def test_noisy_players_differ_but_play_well():
    run = limitx.simulate("easy", games=200, players=["engine:1@score", "noisy", "noisy"])
    plain, first, second = (player.parts["lines"] for player in run.players)
    assert (first != second).mean() > 0.8
    assert abs(plain.mean() - first.mean()) < 8
    later = limitx.simulate("easy", games=5, first=195, players=["noisy"] * 3)
    assert list(later.players[1].parts["lines"]) == list(first[195:])


def test_the_binding_refuses_what_the_core_takes_on_trust():
    engine, limits = engine_for(rules_of("easy"), None)._core, SearchOptions(depth=1)
    empty = bytes([_core.EMPTY] * 19)
    one, other, two = b"\0" + empty[1:], b"\1" + empty[1:], b"\0\1" + empty[2:]
    refused = {
        "1 to 6": lambda: _core.rank_for(engine, (empty,) * 7, 0, "win", limits),
        "the aim is": lambda: _core.rank_for(engine, (empty, empty), 0, 100, limits),
        "the aim": lambda: _core.value_for(engine, (empty,), None, "win", limits),
        "not in the bag": lambda: _core.rank_for(engine, (one, one), 0, "win", limits),
        "same tiles": lambda: _core.rank_for(engine, (one, other), 2, "win", limits),
        "the same": lambda: _core.value_for(engine, (two, empty), 0, "win", limits),
        "hold the": lambda: _core.value_for(engine, (empty, one), None, "win", limits),
        "needs a player": lambda: _core.play_table((), (empty,), b"", 0, 0, 1),
    }
    for message, call in refused.items():
        with pytest.raises(ValueError, match=message):
            call()
