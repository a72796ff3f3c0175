"""Times this limitx against the one that another Python has, in CPU time on one thread.

They take turns on the same positions, and each ratio is this one's time over the other's.

\b
export PYTHONPATH=tests/support LIMITX_KERNEL=avx2
python benchmarks/other_version.py ../released/.venv/bin/python
"""

import json
import statistics
import subprocess
import sys

import click

import limitx
from positions import self_play

# Reads a job from each line, and answers with its CPU seconds. It keeps to the public names.
TIMER = """
import json, sys, time, limitx
for line in sys.stdin:
    game, draw, options = json.loads(line)
    game, started = limitx.from_dict(game), time.process_time()
    if draw:
        limitx.hint(game, draw, threads=1, **options)
    else:
        limitx.simulate(game, threads=1, **options)
    print(time.process_time() - started, flush=True)
"""
# Default hints: on every turn, or in a game's second quarter, which ends before any is exact.
TASKS = ["depth-1", "default", "mid-game", "exact"]
GAMES_IN_A_ROUND = {"limit": 200, "easy": 1000, "levelx": 1000}
EXACT_CELLS = {"limit": 8, "easy": 10}


def jobs_of(task, name, rounds):
    if task == "depth-1":
        options = {"depth": 1, "games": GAMES_IN_A_ROUND[name]}
        return [(limitx.new(name), None, options | {"seed": seed}) for seed in range(rounds)]
    games = [self_play(name, seed) for seed in range(rounds)]
    if task == "default":
        return [(*turn, {}) for turns in games for turn in turns]
    if task == "mid-game":
        return [(*turn, {}) for turns in games for turn in turns[len(turns) // 4 : len(turns) // 2]]
    return [(*turns[-EXACT_CELLS[name]], {"exact": True}) for turns in games]


def seconds_for(timer, network, game, draw, options):
    options = options | {"network": network}
    print(json.dumps([game.to_dict(), draw, options]), file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


@click.command(help=__doc__)
@click.argument("python", type=click.Path(exists=True, dir_okay=False))
@click.option("--task", type=click.Choice(TASKS), default="depth-1")
@click.option("--game", "names", type=click.Choice(limitx.GAMES), multiple=True)
@click.option("--rounds", default=9, help="Games to take positions from, or batches at depth 1.")
@click.option("--network", help="For this one alone, such as fast.")
def main(python, task, names, rounds, network):
    if task == "exact" and "levelx" in names:
        raise click.UsageError("--task exact is for the tile games")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([sys.executable, "-c", TIMER], **pipes) as ours,
        subprocess.Popen([python, "-c", TIMER], **pipes) as theirs,
    ):
        for name in names or (EXACT_CELLS if task == "exact" else limitx.GAMES):
            jobs = [(limitx.new(name), None, {"depth": 1, "games": 1})]  # loads the network
            jobs += jobs_of(task, name, rounds)
            timers = (ours, network), (theirs, None)
            times = [[seconds_for(*timer, *job) for timer in timers] for job in jobs][1:]
            for label, measure in ("total", sum), ("median", statistics.median), ("worst", max):
                new, old = map(measure, zip(*times, strict=True))
                print(
                    f"{name}, {label} of {len(times)}: {new:.3g} s / {old:.3g} s = {new / old:.2f}"
                )


if __name__ == "__main__":
    main()
