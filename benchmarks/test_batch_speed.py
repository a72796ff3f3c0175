"""`limitx batch` as a whole program: its rate, its use of a second core, and its memory."""

import os
import subprocess
import sys
from contextlib import suppress
from itertools import cycle, islice
from time import perf_counter, sleep

import psutil
import pytest

import limitx
from batches import request

MID_GAME = range(18, 27)  # tiles placed, which leaves 22 cells on average


@pytest.fixture
def run(tmp_path):
    """The command for a batch of Limit positions. No search remembers an earlier one."""

    def prepare(count, *options, turns=MID_GAME):
        lines = [request("limit", turn, seed, seed) + "\n" for seed in range(20) for turn in turns]
        path = tmp_path / f"{count}.jsonl"
        with open(path, "w") as file:
            file.writelines(islice(cycle(lines), count))
        return [sys.executable, "-m", "limitx_cli", "batch", path, *map(str, options)]

    yield prepare
    for path in tmp_path.iterdir():
        path.unlink()


def test_batch_rate(benchmark, report, run, tmp_path):
    count = 100 if benchmark.disabled else 50_000
    command = run(count, "--depth", 1, "--threads", 2, "--out", tmp_path / "out", "--force")
    started = perf_counter()
    benchmark.pedantic(subprocess.check_call, [command])
    rate = count / (perf_counter() - started)
    report(f"batch --depth 1 on two cores, every move listed: {rate:,.0f} positions a second")


def test_only_the_best_move(benchmark, report, run, tmp_path):
    """Positions from all turns of a game, against as many turns of a simulation."""
    games = 2 if benchmark.disabled else 1000
    source, options = run(44 * games, turns=range(44))[-1], {"depth": 1, "threads": 1}
    started = perf_counter()
    limitx.simulate("limit", games=games, **options)
    simulated = perf_counter()
    benchmark.pedantic(limitx.stream_batch, [source, tmp_path / "out"], options | {"top": 1})
    ratio = (perf_counter() - simulated) / (simulated - started)
    report(f"batch --depth 1 --top 1: a position takes {ratio:.1f} times a simulated turn")


@pytest.mark.parametrize("threads", [1, 2])
def test_batch_cores(benchmark, compare, run, threads):
    count = 10 if benchmark.disabled else 1000
    command = run(count, "--depth", 2, "--threads", threads)
    compare(
        "batch --depth 2, for each position",
        f"--threads {threads}",
        lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL),
        baseline=threads == 1,
        rounds=1,
        per=count,
    )


def peak_memory(command):
    """Of the program and its workers together, sampled as it runs."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children()]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            sleep(0.1)
    assert process.returncode == 0
    return peak


@pytest.mark.parametrize("count", [100_000, 1_000_000])
def test_batch_memory(benchmark, report, run, count):
    if benchmark.disabled:
        count //= 1000
    elif not os.environ.get("LIMITX_LONG_BENCHMARKS"):
        pytest.skip("takes minutes; set LIMITX_LONG_BENCHMARKS=1")
    command = run(count, "--depth", 1, "--threads", 2, turns=[41])  # late, to keep it short
    peak = benchmark.pedantic(peak_memory, [command])
    report(f"batch of {count:,} lines: {peak >> 20} MB at its peak, workers included")
