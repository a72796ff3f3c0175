"""Checks the chances of hints against exact ones, and against many play-outs.

\b
python benchmarks/chances.py exact easy --cells 7 --tables 40 --seed 5201 >tables.jsonl
python benchmarks/chances.py played limit --cells 20 --tables 16 --seed 5202 >>tables.jsonl
python benchmarks/chances.py check tables.jsonl
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random
from time import process_time
from typing import Any, TextIO

import click
import numpy as np

import limitx

RIVALS = ("equal", "turned", "near", "strong", "weak")
# In standard deviations above the mean. One target in two is a long shot.
TARGETS = {"target": (-1.0, 1.0), "long shot": (1.3, 2.6)}
KINDS = (*RIVALS, *TARGETS)
NOISE = {"strong": 1.0, "weak": 6.0}  # points, on the values of depth 1

Row = dict[str, Any]


def names_on(game: limitx.TileGame) -> dict[str, str]:
    return {cell: tile.name for cell, tile in game.board.items()}


def board_after(name: str, tiles: list[str], noise: float, rng: Random) -> dict[str, str]:
    game = limitx.new(name)
    for tile in tiles:
        moves = limitx.hint(game, tile, depth=1, threads=1).moves
        game = game.play(tile, max(moves, key=lambda m: m.value + rng.gauss(0, noise)).move)
    return names_on(game)


def rival_of(own: limitx.TileGame, kind: str, tiles: list[str], rng: Random) -> dict[str, str]:
    board = names_on(own)
    if kind == "turned":
        parts = ([c.name for c in own.cells if c.scrapyard == yard] for yard in (False, True))
        opposite = {a: b for names in parts for a, b in zip(names, names[::-1], strict=True)}
        return {opposite[cell]: tile for cell, tile in board.items()}
    if kind == "near":  # one of the last tiles lies on its next best cell
        cell = next(cell for cell in board if board[cell] == tiles[-1 - (len(board) > 3)])
        tile = board.pop(cell)
        before = limitx.from_dict({"game": own.name, "board": board})
        moves = limitx.hint(before, tile, depth=1, threads=1).moves
        return board | {next(move.move for move in moves if move.move != cell): tile}
    return board if kind == "equal" else board_after(own.name, tiles, NOISE[kind], rng)


def questions(name: str, cells: int, seed: int) -> Iterator[Row]:
    """The first seat has yet to place `draw`. In half of the tables its rivals have done so."""
    rng, empty = Random(seed), limitx.new(name)
    for kind in cycle(KINDS):
        *tiles, draw = rng.sample(sorted(empty.draws()), len(empty.cells) - cells + 1)
        board = board_after(name, tiles, NOISE["strong"] * rng.choice([1, 1, 3]), rng)
        own = limitx.from_dict({"game": name, "board": board})
        if kind in TARGETS:
            after = own.play(draw, limitx.hint(own, draw, depth=1).best)
            run = limitx.simulate(after, games=100, depth=1, threads=1)
            aim = max(1, round(run.mean + run.sd * rng.uniform(*TARGETS[kind])))
            yield {"kind": kind, "table": own.to_dict(), "draw": draw, "aim": aim}
            continue
        rivals = [rival_of(own, kind, tiles, rng) for _ in range(rng.choice([1, 1, 2, 3]))]
        players = [{"board": each} for each in (board, *rivals)]
        table = limitx.from_dict({"format": 2, "game": name, "players": players})
        if rng.random() < 0.5:
            cells_of = (limitx.hint(each, draw, depth=2).best for each in table.boards[1:])
            table = table.play(draw, ["-", *cells_of])
        yield {"kind": kind, "table": table.to_dict(), "draw": draw}


def counted(row: Row, games: int, most_moves: int, rng: Random) -> dict[str, float]:
    """Shares of common deals, with every board played for its mean at depth 1."""
    game, draw = limitx.from_dict(row["table"]), row["draw"]
    own, *rivals = getattr(game, "boards", [game])
    moves = [move.move for move in limitx.hint(own, draw, depth=1).moves]
    bag = sorted(set(own.draws()) - {draw})
    deals = [rng.sample(bag, len(moves) - 1) for _ in range(games)]

    def scores(board: limitx.TileGame) -> Any:
        if draw in board.draws():
            board = board.play(draw, limitx.hint(board, draw, depth=2).best)
        return limitx.simulate(board, deals=deals, depth=1, threads=1).values

    others = np.array([scores(board) for board in rivals] or [[row.get("aim", 0) - 0.5] * games])
    if len(moves) > most_moves:
        moves = moves[:3] + rng.sample(moves[3:], most_moves - 3)
    finals = {move: scores(own.play(draw, move)) for move in moves}
    return {
        move: float(np.mean((final >= others.max(axis=0)) / (1 + (others == final).sum(axis=0))))
        for move, final in finals.items()
    }


@click.group(help=__doc__)
def main() -> None:
    pass


def maker(function: Callable[..., None]) -> click.Command:
    for option in (
        click.option("--seed", type=int, required=True),
        click.option("--tables", type=int, required=True),
        click.option("--cells", type=int, required=True, help="Empty, the one to fill included."),
        click.argument("name", type=click.Choice(["limit", "easy"])),
    ):
        function = option(function)
    return main.command()(function)


@maker
def exact(name: str, cells: int, tables: int, seed: int) -> None:
    """Tables and targets with their exact chances, as JSON lines."""
    for _, row in zip(range(tables), questions(name, cells, seed), strict=False):
        game = limitx.from_dict(row["table"])
        hint = limitx.hint(game, row["draw"], aim=row.get("aim"), exact=True, threads=1)
        chances = {move.move: move.value for move in hint.moves}
        click.echo(json.dumps(row | {"exact": True, "chances": chances}))


@maker
@click.option("--games", default=1500, show_default=True, help="For each move.")
@click.option("--moves", default=8, show_default=True, help="The best three, and some others.")
def played(name: str, cells: int, tables: int, seed: int, games: int, moves: int) -> None:
    """The same with the shares of play-outs, which playing for the aim can only raise."""
    rng = Random(seed)
    for _, row in zip(range(tables), questions(name, cells, seed), strict=False):
        click.echo(json.dumps(row | {"exact": False, "chances": counted(row, games, moves, rng)}))


@main.command()
@click.argument("file", type=click.File())
@click.option("--depth", type=int, help="The default search if left out.")
def check(file: TextIO, depth: int | None) -> None:
    """The errors of the hints for such lines, in points of per cent."""
    groups: dict[tuple[bool, str], list[tuple[float, ...]]] = defaultdict(list)
    for row in map(json.loads, file):
        game, known = limitx.from_dict(row["table"]), row["chances"]
        hint = limitx.hint(game, row["draw"], aim=row.get("aim"), depth=depth, threads=1)
        lost = max(known.values()) - known.get(hint.best, 1)
        found = [(m.value - known[m.move], m.margin, lost) for m in hint.moves if m.move in known]
        for kind in row["kind"], "all targets" if "aim" in row else "all tables":
            groups[row["exact"], kind] += found
    for against_exact in True, False:
        heading = "against exact" if against_exact else "against play-outs"
        click.echo(f"{heading:18}moves   mean    rms  lowest highest  margin  held  most lost")
        for kind in (*RIVALS, "all tables", *TARGETS, "all targets"):
            if found := groups[against_exact, kind]:
                errors, margins, lost = 100 * np.array(found).T
                click.echo(
                    f"{kind:18}{len(errors):5}{errors.mean():+7.1f}{np.mean(errors**2) ** 0.5:7.1f}"
                    f"{errors.min():+8.1f}{errors.max():+8.1f}{margins.mean():8.1f}"
                    + f"{np.mean(abs(errors) <= margins + 1e-9):6.0%}{lost.max():11.1f}"
                    * against_exact
                )


@main.command()
@click.argument("name", type=click.Choice(["limit", "easy"]))
@click.option("--games", default=2, show_default=True)
@click.option("--seats", default=4, show_default=True)
@click.option("--depth", type=int, help="The default search if left out.")
@click.option("--seed", default=5210, show_default=True)
def speed(name: str, games: int, seats: int, depth: int | None, seed: int) -> None:
    """The processor time of the first seat's hint on each turn, among noisy players."""
    rng, seconds = Random(seed), []
    for _ in range(games):
        table = limitx.new(name, players=seats)
        while not table.finished:
            draw, started = table.random_draw(rng.getrandbits(63)), process_time()
            limitx.hint(table, draw, depth=depth, threads=1)
            seconds.append(process_time() - started)
            ranked = (limitx.hint(board, draw, depth=1).moves for board in table.boards)
            noisy = (max(moves, key=lambda m: m.value + rng.gauss(0, 1)) for moves in ranked)
            table = table.play(draw, [move.move for move in noisy])
    click.echo(f"{len(seconds)} hints: median {np.median(seconds):.3f} s, most {max(seconds):.3f}")


if __name__ == "__main__":
    main()
