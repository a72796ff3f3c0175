"""Level X's strength where no baseline is a match for it: against a network, and by rollouts.

python benchmarks/levelx_strength.py match old.lxn --players 2 --games 40000 --seed 8102
python benchmarks/levelx_strength.py loss --players 2 --games 100 --seed 8202
python benchmarks/levelx_strength.py values --players 4 --games 100 --seed 8304
"""

from random import Random

import click
import numpy as np

import limitx
from limitx._model.options import search_options
from limitx._simulation.series import play_series
from limitx._simulation.simulate import plan_series

CANDIDATES, NEAR = 3, 0.01  # the moves rolled out: so many, within this share of the best


def percent(values):
    margin = 1.96 * np.std(values, ddof=1) / np.sqrt(len(values))
    return f"{100 * np.mean(values):.2f}% +- {100 * margin:.2f}"


def series_options(command):
    command = click.option("--network", metavar="FILE", help="Instead of the shipped one.")(command)
    command = click.option("--threads", type=int)(command)
    command = click.option("--seed", type=int, required=True)(command)
    command = click.option("--games", type=int, required=True)(command)
    return click.option("--players", default=2, show_default=True)(command)


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("rival")
@series_options
def match(rival, players, games, seed, **search):
    """The luck-adjusted share of one seat against a table of the network RIVAL, all at depth 1."""
    options = search_options(depth=1, **search)
    series = plan_series("levelx", games, seed, None, 0, players, True, options, None, None)
    first, *others = series.players
    series = series._replace(players=(first, *(other.with_network(rival) for other in others)))
    shares = [(each.values - each.luck)[:, 0] for (each,) in play_series([series], 0, None)]
    print(f"{players} players, {games:,} games, seed {seed}: {percent(np.concatenate(shares))}")


@main.command()
@click.option("--rollouts", default=500, show_default=True, help="For each move.")
@series_options
def loss(rollouts, players, games, seed, **search):
    """The share that one seat's default hints lose in a game, as rollouts at depth 1 judge it.

    Noise makes the move that looks best look better than it is, so that gain is an upper bound.
    What the same move gains on fresh dice is a lower one.
    """
    random, totals = Random(seed), np.zeros((games, 2))
    for total in totals:
        game = limitx.new("levelx", players=players)
        while not game.finished:
            draw = game.random_draw(random.getrandbits(64))
            hint = limitx.hint(game, draw, **search)
            total += gains_over(hint, rollouts, random.getrandbits(63), search)
            game = game.play(draw, hint.best)
    upper, lower = totals.T / players
    print(f"{players} players, {games:,} games, seed {seed}")
    print(f"at least {percent(lower)}, at most {percent(upper)}")


@main.command()
@click.option("--rollouts", default=400, show_default=True, help="From each position.")
@series_options
def values(rollouts, players, games, seed, **search):
    """Default hints against rollouts at depth 1, for one position from each game of mixed play."""
    random, gaps, margins = Random(seed), [], []
    for _ in range(games):
        hint = limitx.hint(*random.choice(mixed_game(players, random)), **search)
        run = limitx.rollouts(
            hint, rollouts, top=1, seed=random.getrandbits(63), luck=True, **search
        )
        found = run.moves[0].value
        gaps.append(100 * (hint.value - found.mean))
        margins.append(100 * (found.ci95[1] - found.mean))
    print(f"{players} players, {games:,} positions, seed {seed}, in points of per cent")
    print(f"rms {np.mean(np.square(gaps)) ** 0.5:.2f}, widest {max(gaps, key=abs):+.1f}")
    print(f"the rollouts' own margins: mean {np.mean(margins):.2f}, widest {max(margins):.1f}")


def mixed_game(players, random):
    """Each turn's game and roll. Some seats take the most points, and some often move at random."""
    game, turns = limitx.new("levelx", players=players), []
    styles = random.choices(["engine", "greedy", "careless"], [2, 1, 1], k=players)
    while not game.finished:
        draw, seat = game.random_draw(random.getrandbits(64)), game.mover
        turns.append((game, draw))
        options = [game.play(draw, move) for move in game.moves(draw)]
        if styles[seat] == "greedy":
            game = max(
                options, key=lambda after: (after.score().totals[seat], len(after.history[-1].move))
            )
        elif styles[seat] == "careless" and random.random() < 0.4:
            game = random.choice(options)
        else:
            game = game.play(draw, limitx.choose(game, draw, depth=1))
    return turns


def gains_over(hint, games, seed, search):
    """What the move that rollouts favour gains on the hint's, on the same dice and on others."""
    near = [move for move in hint.moves[:CANDIDATES] if hint.value - move.value <= NEAR]
    if len(near) == 1 or hint.exact:
        return 0, 0

    def gains(top, seed):
        rolled = limitx.rollouts(hint, games, top=top, seed=seed, luck=True, **search)
        return [-move.gap.mean for move in rolled.moves]

    apparent = gains(len(near), seed)
    favourite = int(np.argmax(apparent))
    return apparent[favourite], gains(favourite + 1, seed + 1)[-1] if favourite else 0


if __name__ == "__main__":
    main()
