"""Measures what playing for the win gains, against noisy rivals and against equal boards.

\b
python benchmarks/aims.py gain easy --rivals 1 --games 200 --cells 12 2
python benchmarks/aims.py equal limit --rivals 3 --games 40
"""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

import limitx

PLAYOUTS = 192  # of each of two moves, on the same deals


def played(name, rivals, games, seed, player):
    """Finished tables, with `player` in the first seat."""
    with TemporaryDirectory() as folder:
        out = Path(folder, "games")
        players = [player] + ["noisy"] * rivals
        limitx.simulate(name, games=games, seed=seed, players=players, threads=1, out=out)
        return [limitx.loads(line) for line in out.read_text().splitlines()]


def turns_of(final):
    table = final.start
    for draw, move in final.history:
        yield table, draw
        table = table.play(draw, move)


def share_after(table, seed):
    """The first seat's share of the win, if it goes on for the mean at depth 1."""
    players = ["engine:1@score"] + ["noisy"] * (table.seats - 1)
    run = limitx.simulate(table, games=PLAYOUTS, seed=seed, players=players, threads=1)
    return run.values.mean()


def gains_in(final, cells, depth, rng):
    """Replays some turns for the win, and yields what each one gains over the best mean.

    Their sum estimates the gain of them all, with far less noise than the game's result has.
    """
    table, _ = list(turns_of(final))[-cells[0]]
    for draw, move in (final.history[-empty] for empty in cells):
        hint, rivals = limitx.hint(table, draw, depth=depth, threads=1), move.split(",")[1:]
        for_mean = max(hint.moves, key=lambda each: each.expected).move
        aimed, plain = (table.play(draw, [cell, *rivals]) for cell in (hint.best, for_mean))
        seed = rng.getrandbits(63)
        yield 0 if hint.best == for_mean else share_after(aimed, seed) - share_after(plain, seed)
        table = aimed


def with_interval(samples):
    margin = 1.96 * np.std(samples, ddof=1) / len(samples) ** 0.5
    return f"{100 * np.mean(samples):+5.1f} +- {100 * margin:.1f}"


def measurement(function):
    for option in (
        click.option("--seed", default=4101),
        click.option("--depth", type=int, help="The default search if left out."),
        click.option("--games", default=100),
        click.option("--rivals", default=1),
        click.argument("name", type=click.Choice(["limit", "easy"])),
    ):
        function = option(function)
    return main.command()(function)


@click.group(help=__doc__)
def main():
    pass


@measurement
@click.option("--cells", nargs=2, default=(12, 2), help="Play to win from and to so many empty.")
def gain(name, rivals, games, depth, seed, cells):
    """Points of the win gained over playing for the mean."""
    rng, cells = random.Random(seed), range(cells[0], cells[1] - 1, -1)
    finals = played(name, rivals, games, seed, "engine:1@score")
    gains = np.array([list(gains_in(final, cells, depth, rng)) for final in finals])
    print("empty cells   moves changed   gain, with 95% interval")
    for empty, column in zip(cells, gains.T, strict=True):
        print(f"{empty:11}{np.mean(column != 0):16.0%}   {with_interval(column)}")
    print(f"{'in all':>11}{'':16}   {with_interval(gains.sum(axis=1))}")


@measurement
@click.option("--cells", default=12, show_default=True, help="Play to win from so many empty.")
def equal(name, rivals, games, depth, seed, cells):
    """Points of the win gained against equal boards, which only tie if all play for the mean.

    A game counts as the exact chance of the first hint that has one for every move.
    """
    shares = []
    for final in played(name, 0, games, seed, "noisy"):
        board = final.start
        for turn in final.history[:-cells]:
            board = board.play(*turn)
        seat = {"board": {cell: tile.name for cell, tile in board.board.items()}}
        table = limitx.from_dict({"format": 2, "game": name, "players": [seat] * (rivals + 1)})
        for draw, _ in final.history[-cells:]:
            hint = limitx.hint(table, draw, depth=depth, threads=1)
            if hint.exact:
                shares.append(hint.value - 1 / table.seats)
                break
            theirs = limitx.hint(table.boards[1], draw, depth=depth, threads=1).best
            table = table.play(draw, [hint.best, *[theirs] * rivals])
    print(f"{games} games: {with_interval(shares)}")


if __name__ == "__main__":
    main()
