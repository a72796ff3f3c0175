"""What the tile games' search does with a ScrapYard that is lost, a great depth, and depth 1."""

import random
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limitx
import reference_tiles as reference
from positions import DATA, TILE_GAMES, planned_board, random_rules, self_play


def can_be_saved(board, rules=None):
    empty = [cell for cell in reference.YARD_CELLS if cell not in board]
    yard = {cell: board[cell] for cell in reference.YARD_CELLS if cell in board}
    bag = set(reference.TILES["limit"]) - set(board.values())
    return any(
        reference.scrapyard_points(yard | dict(zip(empty, tiles, strict=True)), rules) >= 60
        for tiles in permutations(bag, len(empty))
    )


@settings(max_examples=250)
@given(seed=st.integers(0, 2**32), empty=st.sampled_from([1, 1, 2, 2, 2, 2, 2, 3]))
def test_a_yard_is_lost_exactly_when_no_filling_saves_it(seed, empty):
    rng = random.Random(seed)
    board = planned_board("limit", rng)
    rules = random_rules(rng, board) if seed % 3 else None
    for cell in rng.sample(reference.YARD_CELLS, empty):
        tile = board.pop(cell)
        if rng.random() < 0.4:  # the tile that was meant for the cell is gone
            board[rng.choice(reference.NEXUS_CELLS)] = tile
    state = limitx.from_dict({"board": board, "rules": rules}).score().scrapyard_standing.state
    assert (state != "lost") == can_be_saved(board, rules)


@pytest.mark.parametrize(
    ("yard", "elsewhere", "state"),
    [
        # Only a gold tile on S1, with all three of its lines, is enough.
        ("S2 1-7-8 S3 4-2-8 S4 9-6-3 S7 12-11-3 S5 4-7-5 S6 1-11-10", "", "open"),
        ("S2 1-7-8 S3 4-2-8 S4 9-6-3 S7 12-11-3 S5 4-7-5 S6 1-11-10", "A1 1-2-3", "lost"),
        # One silver tile has earned 40, and 4-2-3 on S7 would earn 20.
        ("S1 1-2-5 S2 1-7-8 S3 9-2-8 S4 9-6-5 S5 12-2-10 S6 4-7-8", "", "open"),
        ("S1 1-2-5 S2 1-7-8 S3 9-2-8 S4 9-6-5 S5 12-2-10 S6 4-7-8", "A1 4-2-5 A2 1-6-5", "lost"),
    ],
)
def test_bonus_tiles_keep_a_yard_open_only_while_they_can_come(yard, elsewhere, state):
    words = f"{yard} {elsewhere}".split()
    game = limitx.from_dict({"board": dict(zip(words[::2], words[1::2], strict=True))})
    assert can_be_saved(reference.board_of(game)) == (state == "open")
    assert game.score().scrapyard_standing.state == state


def test_the_search_does_not_count_on_a_lost_yard():
    game = limitx.load(DATA / "hopeless-yard.json")
    assert game.play("12-11-10", "S2").score().scrapyard_standing.state == "lost"
    values = {move.move: move.value for move in limitx.hint(game, "12-11-10", depth=1).moves}
    assert values["S2"] <= 352  # the most that any game from there can score


@pytest.mark.parametrize(("name", "empty"), [("limit", 9), ("limit", 10), ("easy", 11)])
@pytest.mark.parametrize("beyond", [-1, 0, 40])
def test_a_depth_starts_no_solve_that_exact_refuses(name, empty, beyond):
    game, draw = self_play(name, 1)[-empty]
    with pytest.raises(limitx.OutOfReachError, match="looks to the end"):
        limitx.hint(game, draw, depth=empty + beyond)
    with pytest.raises(limitx.OutOfReachError, match="looks to the end"):
        limitx.simulate(game, depth=empty + beyond, games=1)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_depth_one_has_no_gap_of_a_rounding_step(name):
    # This poor network often passes over the cell with the best evaluation.
    ties = 0
    for game, draw in (turn for seed in range(5) for turn in self_play(name, seed)[3:-3]):
        network = DATA / f"layout-1-{name}.lxn"
        hint = limitx.hint(game, draw, depth=1, network=network)
        assert not any(0 < move.loss < 1e-9 for move in hint.moves)
        ties += limitx.hint(game, draw, time=0, network=network).value > hint.value
    assert ties
