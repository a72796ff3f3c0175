"""Every part of the C core, on one thread and on several, mostly with small networks.

It is short enough to run under the sanitizers, which scripts/sanitize does.
"""

import os
import random

import pytest

import limitx
import reference_levelx
from limitx._families.tiles._core import kernels
from limitx._families.tiles.best._core import improve
from positions import DATA, finished_game, game_of, self_play, table_play


def small(name):
    return DATA / f"layout-1-{name}.lxn"


def on_one_thread_and_three(work):
    together = work(3)
    if "libtsan" not in os.environ.get("LD_PRELOAD", ""):  # one thread has no races to find
        assert work(1) == together
    return together


@pytest.mark.parametrize("name", limitx.GAMES)
@pytest.mark.parametrize(("turn", "depth"), [(0, 2), (-9, 3), (-4, None)])
def test_hints(name, turn, depth):
    game, draw = self_play(name, 1)[turn]
    options = {"depth": depth, "network": small(name)}
    assert on_one_thread_and_three(lambda n: limitx.hint(game, draw, threads=n, **options).moves)


@pytest.mark.parametrize("name", limitx.GAMES)
@pytest.mark.parametrize(("turn", "depth"), [(0, 1), (-7, 2), (-3, None)])
def test_values(name, turn, depth):
    game, _ = self_play(name, 1)[turn]
    options = {"depth": depth, "network": small(name)}
    assert on_one_thread_and_three(lambda n: limitx.evaluate(game, threads=n, **options).values)


@pytest.mark.parametrize(
    ("name", "turn", "depth"), [("limit", -9, 4), ("easy", -11, 4), ("levelx", -20, 3)]
)
def test_deep_searches_with_the_shipped_networks(name, turn, depth):
    game, draw = self_play(name, 1)[turn]
    moves = on_one_thread_and_three(lambda n: limitx.hint(game, draw, depth=depth, threads=n).moves)
    assert moves[0].depth == depth and not moves[0].exact


@pytest.mark.parametrize(("name", "empty"), [("limit", 6), ("easy", 7)])
def test_the_exact_solver(name, empty):
    turn = self_play(name, 2)[-empty]
    assert on_one_thread_and_three(lambda n: limitx.hint(*turn, exact=True, threads=n).moves)


@pytest.mark.parametrize(("turn", "depth"), [(-20, 1), (-5, None)])
def test_other_rules(turn, depth):
    game, draw = self_play("limit", 2)[turn]
    rules = {"gold": ["12-11-10"], "rays": "sun-and-moon", "scrapyard": "sum"}
    game = limitx.from_dict(game.to_dict() | {"rules": rules})
    assert on_one_thread_and_three(lambda n: limitx.hint(game, draw, depth=depth, threads=n).moves)


@pytest.mark.parametrize("cache_mb", [1, 64])
def test_an_exact_ending_of_level_x(cache_mb):
    chips = [(3, 4, 2, 6, 3, 2), (1, 5, 5, 2, 4, 3)]
    players = [
        {"chips": dict(zip(["5", "6", "7", "8", "9", "10"], held, strict=True)), "bonuses": tiles}
        for held, tiles in zip(chips, [[15, 12], [9]], strict=True)
    ]
    game = limitx.from_dict({"game": "levelx", "players": players})

    def solve(threads):
        try:
            hint = limitx.hint(game, "2,2,2,2", exact=True, threads=threads, cache_mb=cache_mb)
        except limitx.LimitxError as error:
            return str(error)
        return hint.moves, hint.nodes

    assert isinstance(on_one_thread_and_three(solve), str) == (cache_mb == 1)


def test_the_play_outs_near_the_end_of_level_x():
    state, _, _ = reference_levelx.random_game(4, random.Random(4))[-12]
    game = game_of(state)
    moves = on_one_thread_and_three(lambda n: limitx.hint(game, "2,2,2,2", threads=n).moves)
    assert moves[0].value != limitx.hint(game, "2,2,2,2", depth=moves[0].depth).value


def test_threads_that_crowd_a_small_cache():
    turn, options = self_play("limit", 4)[-8], {"depth": 4, "network": small("limit")}
    roomy = limitx.hint(*turn, threads=1, **options)
    alone, together = (limitx.hint(*turn, threads=n, cache_mb=1, **options) for n in (1, 3))
    assert alone.nodes > roomy.nodes
    assert alone.moves == together.moves == roomy.moves


@pytest.mark.parametrize("name", limitx.GAMES)
@pytest.mark.parametrize("turn", [1, -8])
def test_searches_cut_short(name, turn):
    game, draw = self_play(name, 1)[turn]
    hint = limitx.hint(game, draw, time=0.1, threads=3, network=small(name))
    assert hint.best in game.moves(draw)


@pytest.mark.parametrize("name", limitx.GAMES)
def test_simulations(name):
    start = self_play(name, 1)[-12][0]
    options = {"games": 3, "depth": 1, "luck": True, "network": small(name)}
    on_one_thread_and_three(lambda n: list(limitx.simulate(start, threads=n, **options).values))


@pytest.mark.parametrize("name", ["limit", "easy"])
@pytest.mark.parametrize(("turn", "depth"), [(-15, 1), (-7, 2), (-4, None), (-2, None), (-1, None)])
@pytest.mark.parametrize("aim", ["win", 150])
def test_aims(name, turn, depth, aim):
    table, draw = table_play(name, 1, 3)[turn]
    options = {"aim": aim, "depth": depth, "network": small(name)}
    assert on_one_thread_and_three(lambda n: limitx.hint(table, draw, threads=n, **options).moves)
    assert on_one_thread_and_three(lambda n: limitx.evaluate(table, threads=n, **options).values)


def test_play_outs_by_the_fast_network():
    table, draw = table_play("easy", 1, 2)[-10]
    assert on_one_thread_and_three(lambda n: limitx.hint(table, draw, depth=1, threads=n).moves)


@pytest.mark.parametrize("turn", [-12, -7])
def test_aims_cut_short(turn):
    table, draw = table_play("easy", 1, 6)[turn]
    assert limitx.hint(table, draw, time=0.1, threads=3).best in table.moves(draw)


def test_simulated_tables():
    start = table_play("limit", 1, 4)[-6][0]
    options = {"games": 3, "players": ["engine:1", "engine:1@500", "engine:2@score", "noisy"]}
    options["network"] = small("limit")
    on_one_thread_and_three(lambda n: list(limitx.simulate(start, threads=n, **options).values))


@pytest.mark.parametrize("name", ["limit", "levelx"])
def test_training_on_every_kernel(name, tmp_path, monkeypatch):
    shape = {"width": 32} if name == "levelx" else {"width": 16, "rounds": 1}
    networks = set()
    for threads, kernel in enumerate(kernels(), 2):
        monkeypatch.setenv("LIMITX_KERNEL", kernel)
        limitx.train(name, tmp_path / kernel, games=1, threads=threads, **shape)
        networks.add((tmp_path / kernel).read_bytes())
    assert len(networks) == 1


@pytest.mark.parametrize("name", ["limit", "easy"])
def test_annealing(name):
    board = finished_game(name, 1)._position
    tiles, book = bytes(sorted(board)), limitx.new(name)._rules.book
    found = on_one_thread_and_three(lambda n: improve(book, board, tiles, 4, 2000, n, 1e9))
    assert found != board and sorted(found) == sorted(board)
