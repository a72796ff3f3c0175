"""Makes and measures the ladder of levels, and the worth of each rule of thumb.

\b
python benchmarks/ladder.py fit easy       # rewrites that game's part of ladders.json
python benchmarks/ladder.py measure easy   # the figures of docs/coach.md, on other seeds
python benchmarks/ladder.py thumb easy
"""

import json
import sys
from collections import Counter
from math import exp, log, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import click

import limitx
from limitx._analysis.grades import STAGES, level_of, marks_of
from limitx._model.options import SearchOptions
from limitx._search.mentor import Ladder, ladder_of, mentor_of
from limitx._search.opponents import careless_move, counted_move

# What levels 1 to 7 are to lose in a game: a share of the engine's mean, or of its half of the
# wins.
SHARES_LOST = (0.30, 0.24, 0.18, 0.125, 0.08, 0.045, 0.02)
WINS_LOST = (0.42, 0.37, 0.31, 0.24, 0.17, 0.11, 0.055)
FIT_SEED, MEASURE_SEED = 10**6, 2028
ONE_THREAD = SearchOptions(depth=1)

game_argument = click.argument("name", type=click.Choice(limitx.GAMES))


def careless(amount):
    return lambda game, draw, rng: careless_move(game, draw, amount, rng, ONE_THREAD)


def noisy(amount):
    """Has no taste at all: only noise on the true values."""

    def choose(game, draw, rng):
        hint, gap = limitx.hint(game, draw, depth=1, threads=1), mentor_of(game).gap
        return max(hint.moves, key=lambda m: rng.gauss(0, amount) - gap(hint.value, m.value)).move

    return choose


def absent(amount):
    """Plays well, but for a move at random now and then."""

    def choose(game, draw, rng):
        if rng.random() < amount:
            return rng.choice(game.moves(draw))
        return limitx.hint(game, draw, depth=1, threads=1).best

    return choose


def played(start, choose, seed):
    """A game in which one seat plays so, and its rivals at depth 1; and what that seat lost."""
    game, rng, seat, lost = start, Random(seed), seed % start.seats, 0
    while not game.finished:
        draw = game.random_draw(seed)
        hint = limitx.hint(game, draw, depth=1, threads=1)
        move = choose(game, draw, rng) if game.mover == seat else hint.best
        lost += next(hint.value - entry[1] for entry in hint._ranking if entry[0] == move)
        game = game.play(draw, move)
    return game, seat, lost


def marks(start, choose, games):
    for seed in range(FIT_SEED, FIT_SEED + games):
        game, seat, _ = played(start, choose, seed)
        yield marks_of(limitx.review(game, player=seat + 1, depth=1, threads=1), seat)


def amounts_for(start, kind, losses, least, most, games):
    """By the loss at a few amounts from `least` to `most`, and straight lines between their
    logarithms.
    """
    steps = [log(least) + log(most / least) * step / 7 for step in range(8)]
    seeds = range(FIT_SEED, FIT_SEED + games)
    found = [log(fmean(played(start, kind(exp(x)), s)[2] for s in seeds)) for x in steps]
    amounts = []
    for loss in map(log, losses):
        above = next((i for i in range(1, len(steps)) if found[i] > loss), len(steps) - 1)
        part = (loss - found[above - 1]) / (found[above] - found[above - 1])
        amounts.append(exp(steps[above - 1] + part * (steps[above] - steps[above - 1])))
    return amounts


def shares(some):
    counts = Counter(slip.habit for each in some for slip in each.slips)
    return {habit: count / counts.total() for habit, count in counts.items()}


@click.group(help=__doc__)
def main():
    pass


@main.command()
@game_argument
@click.option("--games", default=100, help="For each level.")
def fit(name, games):
    start = limitx.new(name)
    is_tiles = start.seats == 1
    mean = limitx.evaluate(start, depth=1).value
    losses = [share * mean for share in SHARES_LOST] if is_tiles else WINS_LOST
    scale = mean / 100 if is_tiles else 0.03
    amounts = amounts_for(start, careless, losses, 0.25 * scale, 30 * scale, games)
    tasteless = [
        [
            shares(marks(start, kind(amount), games // 2))
            for amount in amounts_for(start, kind, losses[::2], *span, games // 8)
        ]
        for kind, span in ((noisy, (0.15 * scale, 10 * scale)), (absent, (0.02, 0.6)))
    ]
    path = Path(sys.modules[type(mentor_of(start)).__module__].__file__).with_name("ladders.json")
    ladders = json.loads(path.read_text()) if path.exists() else {}
    for seats in [1] if is_tiles else [2, 3, 4]:
        ladder = Ladder([round(amount, 4) for amount in amounts], [], [])
        for level, amount in enumerate(amounts):
            some = list(marks(limitx.new(name, seats), careless(amount), games))
            ladder.losses.append(
                [
                    round(sum(m.losses[s] for m in some) / sum(m.moves[s] for m in some), 5)
                    for s in range(len(STAGES))
                ]
            )
            near = [
                shares(some),
                *(kind[i] for kind in tasteless for i in {level // 2, (level + 1) // 2}),
            ]
            ladder.habits.append(
                {
                    h: round(max(each.get(h, 0) for each in near), 2)
                    for h in sorted(set().union(*near))
                }
            )
        ladder.losses.append([0] * len(STAGES))
        ladder.habits.append(ladder.habits[-1])
        ladders[name if is_tiles else f"{name} for {seats}"] = ladder._asdict()
    rows = (f"  {json.dumps(key)}: {json.dumps(each)}" for key, each in ladders.items())
    path.write_text("{\n" + ",\n".join(rows) + "\n}\n")


def results(name, player, games):
    """Luck-adjusted: the mean score, or the per cent of the wins against depth 1."""
    players = [player] + ["engine:1"] * (name == "levelx")
    run = limitx.simulate(
        name, games=games, seed=MEASURE_SEED, players=players, luck=True, threads=1
    )
    return run.player.luck_adjusted.values * (100 if name == "levelx" else 1)


def interval(values):
    return f"{fmean(values):.1f} ± {1.96 * stdev(values) / sqrt(len(values)):.1f}"


def graded(name, player, games=30):
    start, seeds = limitx.new(name), range(MEASURE_SEED, MEASURE_SEED + games)
    some = []
    for seed in seeds:
        game, seat, _ = played(
            start, lambda g, d, _, s=seed: limitx.opponent_move(g, d, player, s), seed
        )
        review = limitx.review(game, player=seat + 1, depth=1, threads=1)
        some.append((ladder_of(start._rules, start.seats), marks_of(review, seat)))
    level = level_of(some)
    return "{:.1f} ({:.1f} to {:.1f})".format(level["mean"], *level["ci95"])


@main.command()
@game_argument
@click.option("--games", default=200, help="For each level.")
def measure(name, games):
    for player in (f"level:{level}" for level in range(1, 9)):
        print(player, interval(results(name, player, games)), "graded", graded(name, player))


@main.command()
@game_argument
@click.option("--games", default=400, help="With all rules, and without each.")
def thumb(name, games):
    mentor = mentor_of(limitx.new(name))
    whole = results(name, "thumb", games)
    print("thumb", interval(whole), "graded", graded(name, "thumb", 100))
    for index, rule in enumerate(limitx.rules_of_thumb(name)):
        lacking = results(name, lambda g, d, i=index: counted_move(mentor.counts(g, d), i), games)
        print(f"  {rule.name}: {interval(whole - lacking)}")


if __name__ == "__main__":
    main()
