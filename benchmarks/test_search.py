"""Kernels, default hints, threads, and a game by the core beside one by a dense network."""

import os
import subprocess
import sys
from collections import Counter
from statistics import median
from time import process_time

import pytest

import dense_player
import limitx
from limitx._families.tiles import _core
from positions import self_play


def mid_game(name):
    turns = self_play(name, 1)
    return turns[len(turns) // 3]


@pytest.mark.parametrize("name", limitx.GAMES)
def test_kernels(benchmark, report, monkeypatch, name):
    """The kernels take turns, since a machine's speed drifts by more than they differ."""
    game, draw = mid_game(name)
    seconds = {kernel: [] for kernel in _core.kernels()}

    def hint_with_each():
        for kernel, times in seconds.items():
            monkeypatch.setenv("LIMITX_KERNEL", kernel)
            limitx.hint(game, draw, depth=1)  # loads the network
            started = process_time()
            limitx.hint(game, draw, depth=3, threads=1)
            times.append(process_time() - started)

    benchmark.pedantic(hint_with_each, rounds=7)
    portable = median(seconds["portable"])
    ratios = (f"{kernel} {portable / median(times):.2f}x" for kernel, times in seconds.items())
    report(f"{name}, a hint at depth 3 on one thread: {', '.join(ratios)}")


@pytest.mark.parametrize(
    ("name", "players"), [("limit", None), ("easy", None), *(("levelx", n) for n in (2, 3, 4))]
)
def test_default_hints_through_a_game(benchmark, report, name, players):
    def play():
        game, hints = limitx.new(name, players), []
        while not game.finished and (benchmark.enabled or len(hints) < 2):
            hints.append(limitx.hint(game, game.random_draw(1)))
            game = game.play(hints[-1].draw, hints[-1].best)
        return hints

    hints = benchmark.pedantic(play)
    seconds = [hint.seconds for hint in hints]
    depths = Counter("exact" if hint.exact else f"depth {hint.moves[0].depth}" for hint in hints)
    report(
        f"{name} for {players or 1}: {len(hints)} default hints, median {median(seconds):.2f} s, "
        f"slowest {max(seconds):.2f} s; {dict(sorted(depths.items()))}"
    )


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name", limitx.GAMES)
def test_threads(compare, name, threads):
    game, draw = mid_game(name)
    compare(
        f"{name}: a default hint",
        f"threads: {threads}",
        lambda: limitx.hint(game, draw, threads=threads),
        baseline=threads == 1,
    )


EASY_GAME = "easy: a whole game at depth 1, one thread"


@pytest.mark.parametrize("network", ["shipped", "fast"])
def test_easy_game_by_the_core(compare, network):
    games = 1000
    compare(
        EASY_GAME,
        f"core, {network}",
        lambda: limitx.simulate("easy", games=games, depth=1, threads=1, network=network),
        per=games,
    )


def test_easy_game_by_a_dense_numpy_network(compare):
    libraries = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
    environment = os.environ | dict.fromkeys(libraries, "1")
    command = [sys.executable, dense_player.__file__]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as player:

        def play_batch():
            print(file=player.stdin, flush=True)
            return int(player.stdout.readline())

        label = "NumPy, " + "-".join(map(str, dense_player.LAYERS))
        finished = compare(EASY_GAME, label, play_batch, baseline=True, per=dense_player.BATCH)
    assert finished == dense_player.BATCH
