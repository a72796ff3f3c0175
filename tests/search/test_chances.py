"""Chances that are counted: their margins, their order, and standings that favour no seat."""

from itertools import combinations

import pytest

import limitx
from limitx._render.values import SHARES
from limitx._search.networks import shipped_network
from positions import DATA, TILE_GAMES, self_play, table_near_end, table_play


def by_move(hint):
    return {entry.move: entry for entry in hint.moves}


def copies_of(board, seats):
    seat = {"board": {cell: tile.name for cell, tile in board.board.items()}}
    return limitx.from_dict({"format": 2, "game": board.name, "players": [seat] * seats})


@pytest.mark.parametrize("depth", [1, 2, None])
@pytest.mark.parametrize(
    ("file", "draw", "best", "move", "exact"),
    [("equal-boards", "4-2-10", "G3", "G3", 0.481), ("turned-boards", "9-7-8", "A3", "E1", 0.484)],
)
def test_leaving_a_rivals_board_is_not_losing(file, draw, best, move, exact, depth):
    hint = limitx.hint(limitx.load(DATA / f"{file}.json"), draw, depth=depth)
    entry = by_move(hint)[move]
    assert entry.value == pytest.approx(exact, abs=entry.margin + 0.0005)
    assert entry.margin < {1: 0.2, 2: 0.08, None: 0.04}[depth]
    assert depth == 1 or hint.best == best


@pytest.mark.parametrize("depth", [1, None])
def test_a_move_that_cannot_reach_the_target_has_no_chance(depth):
    hint = limitx.hint(limitx.load(DATA / "long-shot.json"), "1-6-4", aim=219, depth=depth)
    assert [(entry.move, entry.value, entry.exact) for entry in hint.moves[-3:]] == [
        (move, 0, True) for move in ("B4", "A3", "B1")
    ]
    assert hint.moves[-4].value > 0
    assert depth or (hint.best, round(hint.value, 3)) == ("C1", 0.015)


@pytest.mark.parametrize("seed", range(3))
def test_estimates_are_zero_for_just_the_moves_that_cannot_reach_a_target(seed):
    game, draw = self_play("easy", seed)[-6]
    mean, split = round(limitx.hint(game, draw).value), 0
    for aim in range(mean + 10, mean + 60, 7):
        exact, rough = (limitx.hint(game, draw, aim=aim, depth=depth) for depth in (None, 1))
        able = {entry.move for entry in exact.moves if entry.value}
        assert {entry.move for entry in rough.moves if entry.value} == able
        split += 0 < len(able) < len(exact.moves)
    assert split


@pytest.mark.parametrize(("name", "empty"), [("limit", 5), ("easy", 6)])
def test_margins_hold_the_exact_chances(name, empty):
    held = []
    for seed in range(5):
        table, draw = table_play(name, seed, 2)[-empty]
        for game in table, copies_of(table.boards[0], 2):
            exact = by_move(limitx.hint(game, draw))
            rough = (each for each in limitx.hint(game, draw, depth=1).moves if not each.exact)
            held += [abs(each.value - exact[each.move].value) <= each.margin for each in rough]
    assert len(held) > 30 and sum(held) >= 0.9 * len(held)


@pytest.mark.parametrize("name", TILE_GAMES)
@pytest.mark.parametrize("turn", [2, -14, -8])
def test_a_lower_mean_leads_only_by_more_than_a_margin(name, turn):
    table, draw = table_play(name, 1, 3)[turn]
    for game in table, copies_of(table.boards[0], 3):
        moves = limitx.hint(game, draw, depth=1).moves
        steadiest = max(moves, key=lambda entry: entry.expected)
        if steadiest.expected > moves[0].expected:
            assert steadiest.loss > min(steadiest.margin, moves[0].margin)
        for higher, lower in combinations(moves, 2):
            assert (higher.value, higher.expected) >= (lower.value, lower.expected)


@pytest.mark.parametrize("name", TILE_GAMES)
@pytest.mark.parametrize(("turn", "seats"), [(0, 2), (-9, 3), (-3, 2)])
def test_equal_boards_stand_equal_whoever_asks(name, turn, seats):
    board, draw = self_play(name, 1)[turn]
    table = copies_of(board, seats)
    for game in table, table.play(draw, ["-"] * seats):
        for player in 1, seats:
            values = limitx.evaluate(game, player=player, depth=1).values
            assert values == pytest.approx([1 / seats] * seats, abs=1e-6)


def test_standings_move_with_the_seats():
    contents = table_near_end("easy", 3, 10)[0].boards
    seats = [{"board": {cell: tile.name for cell, tile in each.board.items()}} for each in contents]
    forward, backward = (
        limitx.evaluate(limitx.from_dict({"game": "easy", "players": order}), depth=2).values
        for order in (seats, seats[::-1])
    )
    assert forward == pytest.approx(backward[::-1], abs=1e-9) and len(set(forward)) == 3


def test_a_hint_says_how_each_chance_was_found(cli, tmp_path):
    table, draw = table_play("limit", 1, 2)[5]
    limitx.save(table, path := tmp_path / "table.json")
    moves = cli("hint", path, draw, "--depth", 1, "--json").json["moves"]
    assert all(0.02 < move["margin"] < 0.5 for move in moves)
    assert moves[0]["deals"] > 0 == min(move["deals"] for move in moves)
    shown = cli("hint", path, draw, "--depth", 1, "--top", 99).out
    assert f"{moves[0]['value']:.0%}" in shown and f"{moves[0]['deals']} deals" in shown
    assert "modelled" in shown and "depth" not in shown
    assert (
        limitx.hint(limitx.new("levelx"), "1134", depth=1).to_dict()["moves"][0]["margin"] is None
    )


@pytest.mark.parametrize(
    ("value", "margin", "text"),
    [
        (0.4812, 0, "48.1%"),
        (0.4812, 0.024, "48%"),
        (0.0152, 0.004, "1.5%"),
        (0.003, 0.02, "<1%"),
        (0.9999, 0.002, ">99.9%"),
    ],
)
def test_a_chance_has_the_digits_that_it_has_earned(value, margin, text):
    assert SHARES.within(margin).value(value) == text


def test_a_review_counts_the_move_played_as_carefully_as_the_best():
    (move,) = limitx.review(limitx.load(DATA / "turned-boards-played.json")).moves
    assert move.loss == pytest.approx(0.028, abs=0.0005)
    table, draw = table_play("limit", 1, 2)[5]
    worst = limitx.hint(table, draw, depth=1).moves[-2]
    start = limitx.from_dict(
        {
            "game": "limit",
            "players": [copies_of(b, 1).to_dict()["players"][0] for b in table.boards],
        }
    )
    (move,) = limitx.review(start.play(draw, worst.move), depth=1).moves
    assert worst.deals == 0 < move.played.deals == move.hint.moves[0].deals


def test_a_decided_game_is_reviewed_in_points(cli):
    review = limitx.review(limitx.load(DATA / "decided.json"), player=1, depth=1)
    move = review.moves[16]
    assert (move.loss, round(move.points_lost)) == (0, 54) and move in review.mistakes
    assert "lost 53.8 pts" in cli("review", DATA / "decided.json", "--depth", 1, "--player", 1).out


def test_a_review_of_equal_boards_gives_neither_seat_luck():
    board, draw = self_play("easy", 1)[-9]
    table = copies_of(board, 2).play(draw, [limitx.hint(board, draw, depth=1).best] * 2)
    review = limitx.review(table, depth=1)
    assert [move.after for move in review.moves] == [(0.5, 0.5)] * 2


@pytest.mark.parametrize("name", TILE_GAMES)
def test_depth_one_shows_no_false_ties(name):
    for seed in range(3):
        for game, draw in self_play(name, seed)[8:-6]:
            best, *others = limitx.hint(game, draw, depth=1).moves
            future = limitx.evaluate(game.play(draw, best.move), depth=1).value
            for tied in (entry for entry in others if entry.value == best.value):
                other = limitx.evaluate(game.play(draw, tied.move), depth=1).value
                assert other == pytest.approx(future, abs=0.01)


def test_games_that_all_agree_give_no_certainty():
    won = limitx.simulate(limitx.new("easy"), games=10, depth=1, aim=1)
    assert won.mean == 1 and won.ci95 == pytest.approx((0.7225, 1), abs=1e-4)
    same = limitx.compare("levelx", {"depth": 1}, games=10, depth=1).difference
    assert same.ci95 == pytest.approx((-0.2775, 0.2775), abs=1e-4)
    assert limitx.compare("easy", {"depth": 1}, games=10, depth=1).difference.ci95 is None


@pytest.mark.parametrize("name", TILE_GAMES)
def test_only_the_shipped_network_leaves_its_play_outs_to_the_fast_one(name):
    turn = table_play(name, 1, 2)[6]
    usual, own = (
        by_move(limitx.hint(*turn, depth=1, network=each)) for each in (None, shipped_network(name))
    )
    assert {move: own[move].expected for move in own} == {m: usual[m].expected for m in usual}
    assert any(own[move].value != usual[move].value for move in own)
    for move, entry in own.items():
        assert usual[move].value == pytest.approx(
            entry.value, abs=entry.margin + usual[move].margin
        )
