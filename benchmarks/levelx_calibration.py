"""Checks that Level X's chances are true: of the moves rated near 10%, 20% ... 90%, how many win?

python benchmarks/levelx_calibration.py --players 2 --games 100000 --seed 9002
"""

import json
import sys
import tempfile
from pathlib import Path

import click
import numpy as np

import limitx

TENTHS = range(1, 10)
NEAR = 0.05
EVERY = 5  # turns between those rated: shares no factor with any number of seats
TOLERANCE = 0.02


def tally(record, offset, search):
    """For each tenth: the moves rated near it, and the sums of their ratings and their results."""
    final = limitx.from_dict(record)
    shares, game = final.score().shares, final.start
    sums = np.zeros((len(TENTHS), 3))
    for turn, (draw, move) in enumerate(final.history):
        if turn % EVERY == offset:
            rated = limitx.hint(game, draw, **search).value  # of the move that was played
            tenth = round(10 * rated)
            if tenth in TENTHS and abs(rated - tenth / 10) <= NEAR:
                sums[tenth - 1] += 1, rated, shares[game.mover]
        game = game.play(draw, move)
    return sums


@click.command(help=__doc__)
@click.option("--players", default=2, show_default=True)
@click.option("--games", default=100_000, show_default=True)
@click.option("--seed", default=9002, show_default=True)
@click.option("--depth", default=1, show_default=True, help="For both playing and rating.")
@click.option("--threads", type=int)
@click.option("--network", metavar="FILE")
def main(players, games, seed, **search):
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "games.jsonl")
        limitx.simulate("levelx", players=players, games=games, seed=seed, out=out, **search)
        with out.open() as lines:
            sums = [tally(json.loads(line), i % EVERY, search) for i, line in enumerate(lines)]
    moves, rated, won = np.moveaxis(np.array(sums), 2, 0)
    counts = moves.sum(axis=0)
    gaps = (won - rated).sum(axis=0) / counts
    # The moves of one game share its result, so the interval counts games, not moves.
    margins = 1.96 * np.sqrt(((won - rated - gaps * moves) ** 2).sum(axis=0)) / counts
    print(f"{players} players, {games:,} games, seed {seed}, depth {search['depth']}")
    print("  moves   rated     won   gap in points, with 95% interval")
    for count, total, gap, margin in zip(counts, rated.sum(axis=0), gaps, margins, strict=True):
        shares = f"{total / count:7.1%} {total / count + gap:7.1%}"
        print(f"{count:7,.0f} {shares}   {100 * gap:+.1f} +- {100 * margin:.1f}")
    sys.exit(0 if abs(gaps).max() <= TOLERANCE else 1)


if __name__ == "__main__":
    main()
