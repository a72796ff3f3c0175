"""The bag head, which counts each tile on its best cell, against the same sum in plain Python."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_tiles as reference
from limitx._families.tiles import _core
from limitx._families.tiles.search.engine import TileEngine
from limitx._families.tiles.training.trainer import TileTrainer
from limitx._model.options import SearchOptions
from positions import boards

WIDTH, OUTPUTS, POINTS_PER_SCORE = 16, 32, 0.25
BLOCKS = _core.weight_blocks(WIDTH, 1)
# For each number of a tile, and for each set of lines that it continues.
NUMBER_SCORES = np.random.default_rng(0).random((3, 4))
KEPT_SCORES = np.random.default_rng(1).random(8) * 4


def values_after(game, draw, reads_bag):
    """Every cell's state is a single 1, so that the head's first row gives its scores."""
    weights = np.zeros(BLOCKS.total, np.float32)
    weights[BLOCKS.biases : BLOCKS.value_head].reshape(BLOCKS.phases, -1, WIDTH)[:, 0, 0] = 1
    heads = weights[BLOCKS.bag_head :].reshape(BLOCKS.phases, 2, WIDTH, OUTPUTS)
    heads[:, 0, 0, :20] = reads_bag * np.concatenate([NUMBER_SCORES, KEPT_SCORES], axis=None)
    design = TileTrainer.design(game._rules, {"width": WIDTH, "rounds": 1})
    network = design._replace(activation="rectifier", weights=weights.tobytes())
    engine = TileEngine(game._rules, network)
    ranking = engine.rank(game, draw, "score", SearchOptions(seconds=0), ())
    return {move: value for move, value, *_ in ranking.moves}


def score_of(board, tile, cell):
    kept = sum(
        all(board[other][direction] == tile[direction] for other in cells if other in board)
        << direction
        for direction, cells in reference.EASY_LINES
        if cell in cells
    )
    ranks = [reference.NUMBERS["easy"][way].index(number) for way, number in enumerate(tile)]
    return KEPT_SCORES[kept] + NUMBER_SCORES[range(3), ranks].sum()


@given(game=boards("easy", st.integers(16, 19)), data=st.data())
def test_each_tile_in_the_bag_counts_once_on_its_best_cell(game, data):
    """So early in a game, no line is short of tiles."""
    draw = data.draw(st.sampled_from(list(game.draws())))
    without, found = (values_after(game, draw, reads_bag) for reads_bag in (False, True))
    for move, value in found.items():
        placed = game.play(draw, move).board.items()
        board = {cell: tuple(map(int, tile.name.split("-"))) for cell, tile in placed}
        empty = set(reference.CELLS["easy"]) - set(board)
        bag = set(reference.TILES["easy"]) - set(board.values())
        best = [max(score_of(board, tile, cell) for cell in empty) for tile in bag]
        assert value - without[move] == pytest.approx(POINTS_PER_SCORE * sum(best), abs=0.1)
