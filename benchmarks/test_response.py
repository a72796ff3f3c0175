"""What a user waits for: start-up, a time limit, Ctrl-C, and the Python around a quick search."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path
from time import perf_counter

import pytest

import limitx
from limitx._model.options import SearchOptions
from limitx._model.registry import rules_of
from limitx._search.loading import engine_for
from positions import EXAMPLES, finished_game, self_play, without

HINT = [Path(sysconfig.get_path("scripts"), "limit-hint"), EXAMPLES / "board.json", "12-11-10"]
PROGRAMS = {
    'python -c "import numpy, click"': [sys.executable, "-c", "import numpy, click"],
    "limit-hint --depth 1": [*HINT, "--depth", "1"],
    "limit-hint": HINT,
}


@pytest.mark.parametrize("label", PROGRAMS)
def test_whole_programs(compare, label):
    compare(
        "a whole program, start-up included",
        label,
        lambda: subprocess.run(PROGRAMS[label], check=True, stdout=subprocess.DEVNULL),
        baseline=label.startswith("python"),
        rounds=9,
    )


def test_peak_memory_of_a_default_hint(benchmark, report):
    # A child's peak starts from its parent's, so a small process stands between.
    script = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
    command = [sys.executable, "-c", script, *HINT]
    peak = int(benchmark.pedantic(subprocess.check_output, [command]))
    report(f"limit-hint: {peak >> (20 if sys.platform == 'darwin' else 10)} MB at its peak")


@pytest.mark.parametrize("seconds", [0.1, 1])
@pytest.mark.parametrize("name", limitx.GAMES)
def test_time_limits(compare, name, seconds):
    game, draw = self_play(name, 1)[5]
    label = f"{name}, time={seconds}"
    compare(
        "a hint with a time limit", label, lambda: limitx.hint(game, draw, time=seconds), rounds=3
    )


def test_a_time_limit_in_the_slowest_endgame(compare):
    game = without(finished_game("limit", 1), [f"S{number}" for number in range(1, 8)])
    draw, label = game.random_draw(0), "limit, open ScrapYard, time=0.1"
    compare("a hint with a time limit", label, lambda: limitx.hint(game, draw, time=0.1), rounds=9)


@pytest.mark.parametrize("name", limitx.GAMES)
def test_ctrl_c(benchmark, report, name):
    game, draw = self_play(name, 1)[2]
    sent, delays = [], []
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it

    def interrupt():
        sent.append(perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    def search():
        threading.Timer(0.3, interrupt).start()
        with pytest.raises(KeyboardInterrupt):
            limitx.hint(game, draw, depth=12)
        delays.append(perf_counter() - sent[-1])

    benchmark.pedantic(search, rounds=5)
    report(f"{name}: Ctrl-C stops a search within {1000 * max(delays):.0f} ms")


@pytest.mark.parametrize("part", ["the search alone", "from a dictionary to JSON"])
def test_python_around_a_quick_search(compare, part):
    game, draw = self_play("limit", 1)[22]
    data = game.to_dict()
    engine = engine_for(rules_of("limit"), None)._core
    arguments = (game._position, game._notation.tile(draw), SearchOptions(depth=1))

    def search():
        engine.rank(*arguments)

    def answer():
        json.dumps(limitx.hint(limitx.from_dict(data), draw, depth=1, threads=1).to_dict())

    alone = part == "the search alone"
    group = "limit: a hint at depth 1 after 22 moves"
    compare(group, part, search if alone else answer, baseline=alone, rounds=2000)
