"""Checks that a tile game's values are true: does the expected score match the score then made?

\b
limitx simulate --game limit --depth 1 --games 3000 --seed 2027 --out games.jsonl
python benchmarks/tiles_calibration.py games.jsonl
"""

import sys

import click
import numpy as np

import limitx

STAGES = (0.25, 0.5, 0.75)  # of the game played
TOLERANCE = 0.01


def ratings(final, turns):
    """The value of the best move at each of `turns`."""
    game = final.start
    for turn, (draw, move) in enumerate(final.history):
        if turn in turns:
            yield limitx.hint(game, draw, depth=1).value
        game = game.play(draw, move)


def compare(label, rated, scored):
    """Prints a row, and returns the gap as a share of the score."""
    gap = (rated - scored).mean() / scored.mean()
    margin = 1.96 * (rated - scored).std(ddof=1) / len(rated) ** 0.5 / scored.mean()
    print(f"{label:<28}{rated.mean():7.1f}{scored.mean():8.1f}   {gap:+.2%} +- {margin:.2%}")
    return gap


@click.command(help=__doc__)
@click.argument("games", type=click.File())
def main(games):
    finals = [limitx.loads(line) for line in games]
    turns = [round(stage * len(finals[0].history)) for stage in STAGES]
    scored = np.array([final.score().total for final in finals])
    later = np.array([list(ratings(final, turns)) for final in finals]).T
    print(f"{len(finals):,} games\n{'':28}  rated  scored   gap, with 95% interval")
    empty = limitx.evaluate(finals[0].start, depth=1).value
    gaps = [compare("the empty board", np.full(len(finals), empty), scored)]
    for turn, rated in zip(turns, later, strict=True):
        weaker = rated < np.median(rated)
        for half, chosen in ("weaker", weaker), ("stronger", ~weaker):
            label = f"move {turn + 1}, the {half} half"
            gaps.append(compare(label, rated[chosen], scored[chosen]))
    sys.exit(0 if max(map(abs, gaps)) <= TOLERANCE else 1)


if __name__ == "__main__":
    main()
