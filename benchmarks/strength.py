"""Measures a tile game's strength and CPU time at each search, and plots one against the other.

\b
python benchmarks/strength.py limit --plot docs/images/strength-limit.svg
"""

import time

import click
from matplotlib import rc_context
from matplotlib.figure import Figure

import limitx

TITLES = {"limit": "Take it to the Limit!", "easy": "Take It Easy!"}
# For each depth, the games that give the strength and those that are timed. None is the default.
GAMES = {
    "limit": {1: (4000, 1000), 2: (600, 15), None: (180, 3)},
    "easy": {1: (20_000, 10_000), 2: (4000, 200), None: (90, 10)},
}


def cpu_seconds(game, games, **options):
    """Apart from the strength, since finding the luck takes longer than a game at depth 1."""
    limitx.simulate(game, games=1, threads=1, **options | {"depth": 1})
    started = time.process_time()
    limitx.simulate(game, games=games, threads=1, **options)
    return (time.process_time() - started) / games


def margin(result):
    return result.ci95[1] - result.mean


def draw(title, points, path):
    figure = Figure(figsize=(4.4, 3), layout="constrained")
    axes = figure.subplots()
    labels, seconds, results = zip(*points, strict=True)
    means = [result.mean for result in results]
    axes.errorbar(seconds, means, list(map(margin, results)), fmt="o-", capsize=3)
    for label, *place in zip(labels, seconds, means, strict=True):
        axes.annotate(label, place, (7, -11), textcoords="offset points")
    axes.set(title=title, xlabel="CPU seconds a game", ylabel="mean score, luck-adjusted")
    axes.set(xscale="log", xlim=(seconds[0] / 3, seconds[-1] * 15))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(y=0.12)
    axes.grid(alpha=0.3)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": title}):
        figure.savefig(path, metadata={"Date": None})


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(GAMES)))
@click.option("--seed", default=2027, show_default=True)
@click.option("--network", metavar="FILE")
@click.option("--plot", metavar="FILE")
def main(game, plot, **options):
    points = []
    for depth, (games, timed) in GAMES[game].items():
        label = f"depth {depth}" if depth else "default"
        seconds = cpu_seconds(game, timed, depth=depth, **options)
        plain = limitx.simulate(game, games=games, depth=depth, luck=True, **options).player
        means = (f"{mean.mean:.2f} +- {margin(mean):.2f}" for mean in (plain.luck_adjusted, plain))
        print(label, f"{games:,} games", *means, f"{seconds:.2g} s", sep=" | ", flush=True)
        points.append((label, seconds, plain.luck_adjusted))
    if plot:
        draw(TITLES[game], points, plot)


if __name__ == "__main__":
    main()
