"""Positions for the tests and the benchmarks."""

import json
import random
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import strategies as st

import limitx
import reference_levelx
import reference_tiles as reference

DATA = Path(__file__).parents[1] / "data"
EXAMPLES = Path(__file__).parents[2] / "examples"
TILE_GAMES = ("limit", "easy")


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def game_in(row):
    return limitx.from_dict(
        {key: row[key] for key in ("game", "rules", "board", "moves") if key in row}
    )


def game_of(state):
    """The game of Level X at a position of the reference."""
    return limitx.from_dict(reference_levelx.file_of(state))


@cache
def self_play(name, seed):
    """(game, draw) at each turn of a seeded game at depth 1. Index -n has n turns to go."""
    game, turns = limitx.new(name), []
    while not game.finished:
        draw = game.random_draw(seed)
        turns.append((game, draw))
        game = game.play(draw, limitx.hint(game, draw, depth=1).best)
    return turns


@cache
def table_play(name, seed, seats):
    """The same for a table of noisy players, whose boards differ."""
    with TemporaryDirectory() as folder:
        out = Path(folder, "game")
        limitx.simulate(name, games=1, seed=seed, players=["noisy"] * seats, threads=1, out=out)
        final = limitx.loads(out.read_text())
    table, turns = final.start, []
    for draw, move in final.history:
        turns.append((table, draw))
        table = table.play(draw, move)
    return turns


def finished_game(name, seed):
    game, draw = self_play(name, seed)[-1]
    return game.play(draw, limitx.hint(game, draw, depth=1).best)


def without(game, cells):
    board = {cell: tile.name for cell, tile in game.board.items() if cell not in cells}
    return limitx.from_dict({"game": game.name, "rules": game.rules, "board": board})


def planned_board(name, rng):
    """A full board with many complete lines, rays and bonuses, which random ones hardly have."""
    lines = reference.EASY_LINES
    if name == "limit":
        lines = reference.NEXUS_LINES + reference.YARD_LINES
    low = rng.random() < 0.5  # the bonus tiles have low numbers
    wanted = {cell: [0, 0, 0] for cell in reference.CELLS[name]}
    for direction, cells in lines:
        numbers = reference.NUMBERS[name][direction]
        number = rng.choice(numbers[:2] if low and rng.random() < 0.6 else numbers)
        for cell in cells:
            wanted[cell][direction] = number
    order = rng.sample(reference.CELLS[name], len(wanted))
    if rng.random() < 0.5:
        order.sort(key=lambda cell: cell[0] != "S")
    bag, board = rng.sample(reference.TILES[name], len(reference.TILES[name])), {}
    for cell in order:
        board[cell] = max(bag, key=lambda tile: sum(map(int.__eq__, tile, wanted[cell])))
        bag.remove(board[cell])
    return board


def random_rules(rng, board):
    """Rules under which a board of Limit has many bonus tiles that earn, and many rays."""
    tiles = reference.TILES["limit"]
    yard = [board[cell] for cell in reference.YARD_CELLS]
    bonus = dict.fromkeys(rng.sample(yard, rng.randint(0, 4)) + rng.sample(tiles, 8))
    bonus = list(map(reference.name_of, bonus))[: rng.choice([0, 3, 8, 8, 8])]
    rng.shuffle(bonus)
    golds, suns = rng.randint(0, len(bonus)), {}
    for _, cells in rng.sample(reference.NEXUS_LINES, 6):
        if not any(board[cell] in suns for cell in cells):
            suns |= dict.fromkeys((board[cell] for cell in cells), rng.random() < 0.5)
    order = sorted(rng.sample(tiles, len(tiles)), key=lambda tile: -suns.get(tile, 0.5))
    return {
        "gold": bonus[:golds],
        "silver": bonus[golds:],
        "suns": list(map(reference.name_of, order[:32])),
        "rays": rng.choice(["longest", "sun-and-moon"]),
        "scrapyard": rng.choice(["best", "sum"]),
    }


@st.composite
def boards(draw, name, empty, any_rules=False):
    """A tile game with a number of empty cells taken from the strategy `empty`."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    if draw(st.booleans()):
        board = planned_board(name, rng)
    else:
        board = reference.board_of(finished_game(name, rng.randrange(8)))
    rules = random_rules(rng, board) if any_rules else None
    cells = rng.sample(sorted(board), len(board)) if any_rules else None
    if cells and rng.random() < 0.6:  # the rules differ most in the ScrapYard
        cells.sort(key=lambda cell: cell[0] != "S" or rng.random() < 0.6)
    for cell in cells[: draw(empty)] if cells else rng.sample(sorted(board), draw(empty)):
        del board[cell]
    return limitx.from_dict({"game": name, "rules": rules, "board": board})


@cache
def table_near_end(name, seats, empty, seed=1):
    """(table, draw), with `empty` cells left. Seat n opens with its n-th best cells."""
    game = limitx.new(name, ["Red", "Blue", "Green", "Brown", "Violet", "Grey"][:seats])
    for turn in range(len(game.boards[0].cells) - empty):
        draw = game.random_draw(seed)
        hints = [limitx.hint(board, draw, depth=1) for board in game.boards]
        ranks = [seat * (turn < 3) for seat in range(seats)]
        game = game.play(draw, [h.moves[rank].move for h, rank in zip(hints, ranks, strict=True)])
    return game, None if game.finished else game.random_draw(seed)
