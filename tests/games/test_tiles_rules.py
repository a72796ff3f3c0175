import re
import xml.etree.ElementTree as ElementTree
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limitx
import reference_tiles as reference
from positions import TILE_GAMES, boards, game_in, rows, self_play


def parts(game):
    score = game.score().to_dict()
    return {key: score[key] for key in ("lines", "bonus", "ray", "scrapyard", "total")}


def limit_board(**cells):
    return limitx.from_dict({"board": cells})


@pytest.mark.parametrize("row", rows("finished.jsonl"))
def test_finished_games_score_as_recorded(row):
    game = game_in(row)
    assert game.finished
    assert parts(game) == row["score"] == reference.score("limit", reference.board_of(game))


@pytest.mark.parametrize("name", TILE_GAMES)
@settings(max_examples=150)
@given(data=st.data())
def test_score_agrees_with_the_reference(name, data):
    game = data.draw(boards(name, st.just(0) | st.integers(0, 19)))
    board, score = reference.board_of(game), game.score()
    assert parts(game) == reference.score(name, board)
    assert score.lines == sum(line.points for line in score.all_lines if not line.scrapyard)
    assert score.bonus == sum(tile.points for tile in score.bonus_tiles if not tile.scrapyard)
    assert score.ray == 10 * len(score.ray_cells)
    if name == "limit":
        points, state = reference.scrapyard_points(board), score.scrapyard_standing.state
        assert score.scrapyard_standing.points == points
        assert (state == "safe") == (points >= 60)


@pytest.mark.parametrize(
    ("name", "lines"),
    [("limit", reference.NEXUS_LINES + reference.YARD_LINES), ("easy", reference.EASY_LINES)],
)
def test_lines_are_those_of_the_reference(name, lines):
    directions = ("vertical", "rising", "falling")
    found = [(line.direction, list(line.cells)) for line in limitx.new(name).score().all_lines]
    assert sorted(found) == sorted((directions[way], cells) for way, cells in lines)


def test_the_reference_has_the_printed_lines():
    assert (1, ["A4", "B4", "C4", "D4", "E3", "F2", "G1"]) in reference.NEXUS_LINES
    assert (2, ["A1", "B2", "C3", "D4", "E4", "F4", "G4"]) in reference.NEXUS_LINES
    assert (1, ["S1", "S3"]) in reference.YARD_LINES
    assert (2, ["S1", "S4", "S7"]) in reference.YARD_LINES


def test_tiles_have_their_symbols_and_bonuses():
    for numbers in reference.TILES["limit"]:
        tile = limitx.new().tile(numbers)
        assert tile.symbol == ("sun" if reference.is_sun(numbers) else "moon")
        assert tile.bonus == 80 * (numbers in reference.GOLD) + 40 * (numbers in reference.SILVER)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_every_order_of_the_numbers_names_the_same_tile(name):
    game = limitx.new(name)
    for tile in reference.TILES[name]:
        for order in permutations(tile):
            for separator in ("-", ""):
                assert game.check_draw(separator.join(map(str, order))) == reference.name_of(tile)


@pytest.mark.parametrize(
    "written",
    [
        *["12 6 10", " 12, 6, 10 ", "12/6/10", "12 - 6 - 10", "12\u20136\u201310", "12-06-10"],
        *["[12, 6, 10]", [12, 6, 10], ("12", "6", "10"), np.array([12, 6, 10]), 12610],
    ],
)
def test_tiles_as_people_type_them(written):
    assert limitx.new().play(written, " d4").history == (("12-6-10", "D4"),)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("12-9-10", r"lacks a rising number \(2, 6, 7, 11\)"),
        ("13-11-10", r"lacks a vertical number"),
        *[(bad, "is not a tile") for bad in ("12-11", "1-2-3-4", "", "D4", None, {}, 1.5)],
        *[(bad, "is not a tile") for bad in ([True, 2, 3], [[1, 2, 3]], [-1, 2, 3])],
        pytest.param(10**5000, "is not a tile", id="huge"),
    ],
)
def test_what_is_not_a_tile_is_refused_with_the_cause(written, cause):
    with pytest.raises(limitx.NotationError, match=cause):
        limitx.new().check_draw(written)


def test_bad_notation_and_broken_rules_are_told_apart():
    game = limit_board(D4="1-2-3")
    with pytest.raises(limitx.NotationError, match=r"no cell 'A5'.*A1-A4"):
        game.play("4-6-5", "A5")
    with pytest.raises(limitx.RuleError, match="D4 is already taken, by 1-2-3"):
        game.play("4-6-5", "D4")
    with pytest.raises(limitx.RuleError, match="already on D4"):
        game.play("3-2-1", "A1")


def test_explanations_name_the_lines_and_what_happens_to_them():
    game = limit_board(A1="12-2-3", A2="12-6-3", A3="12-7-3", G1="1-11-5", D7="1-2-8")
    assert game.explain("12-11-10", "A4") == [
        "completes 12s (+48)",
        "extends 11s (2/7)",
        "gives up 8s (1/4)",
    ]
    assert "gives up 12s (3/4)" in game.explain("9-11-8", "A4")


def test_explanations_follow_the_scrapyard():
    game = limit_board(S3="12-2-3", S4="12-11-5", S2="1-11-8", S5="12-7-8")
    assert game.explain("9-11-3", "S6")[0] == "makes the ScrapYard safe"
    assert game.explain("9-6-3", "S1")[-1] == "ScrapYard at 52 of 60"
    safe = game.play("9-11-3", "S6")
    assert safe.explain("9-6-3", "S1") == ["discards it on the ScrapYard (already safe)"]


@pytest.mark.parametrize("name", TILE_GAMES)
def test_pictures_show_every_cell_and_the_best_move(name):
    game, draw = self_play(name, 1)[10]
    hint = limitx.hint(game, draw, depth=1)
    picture = ElementTree.fromstring(hint._repr_svg_())
    assert sorted(title.text for title in picture.findall(".//{*}title")) == sorted(
        reference.CELLS[name]
    )
    assert f"{draw} goes on {hint.best}" in picture.get("aria-label")


@given(data=st.data())
def test_moves_in_a_file_are_read_as_if_played_one_by_one(data):
    start = limitx.new("easy")
    tiles = st.sampled_from([*list(start.draws())[:6], "1 2 3", "9-9-9", 123, ["1", "2", "3"]])
    cells = st.sampled_from(["A1", "A2", "A3", "B1", "B2", "b1", "Z9", None])
    moves = data.draw(st.lists(st.tuples(tiles, cells).map(list), max_size=5))
    played = start
    for number, move in enumerate(moves, 1):
        try:
            played = played.play(*move)
        except limitx.LimitxError as error:
            with pytest.raises(type(error), match=re.escape(f"move {number}: {error}")):
                limitx.from_dict({"game": "easy", "moves": moves})
            return
    read = limitx.from_dict({"game": "easy", "moves": moves})
    assert (read.history, read.board) == (played.history, played.board)
