"""The "rules" of a game file: how they are read, refused, written and shown."""

import json
import pickle

import pytest

import limitx
import reference_tiles as reference

TILES = list(map(reference.name_of, reference.TILES["limit"]))
BOX = {"gold": ["12-11-10"], "suns": TILES[32:], "rays": "sun-and-moon", "scrapyard": "sum"}


def test_rules_survive_files_pickles_and_moves():
    game = limitx.new("limit", ["Red", "Blue"], rules=BOX).play("12-11-10", "A1,D4")
    assert game.to_dict()["format"] == 3
    for copy in limitx.loads(limitx.dumps(game)), pickle.loads(pickle.dumps(game)):
        assert copy == game
    assert game.undo().rules == game.boards[1].rules == BOX
    assert game != limitx.new("limit", ["Red", "Blue"]).play("12-11-10", "A1,D4")


def test_the_usual_rules_are_no_change():
    usual = {"gold": ["4-6-5", "3 2 1"], "rays": "longest", "scrapyard": "Best", "silver": None}
    assert limitx.new(rules=usual).to_dict() == {"format": 1, "game": "limit", "moves": []}


@pytest.mark.parametrize(
    "typed",
    [
        {"Gold": ["1-2-3", "12-11-10"], "RAYS": "Sun and Moon"},
        {"gold": "12-11-10, 1-2-3", "rays": "sun_and_moon", "comment": "from the attic"},
        {"gold": [[10, 11, 12], "sun 123"], "rays": "sun-and-moon"},
    ],
)
def test_rules_as_people_type_them(typed):
    assert limitx.new(rules=typed).rules == {"gold": ["1-2-3", "12-11-10"], "rays": "sun-and-moon"}


@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        ("limit", {"gold": TILES[-3:]}, '8 bonus tiles at most, not 9; "silver" is left out'),
        ("limit", {"gold": ["9-7-8"], "silver": ["8-7-9"]}, "9-7-8 is both gold and silver"),
        ("limit", {"gold": ["1-2-5"]}, 'both gold and silver; "silver" is left out'),
        ("limit", {"suns": TILES[:31]}, "32 tiles show a sun, not 31"),
        ("limit", {"suns": [*TILES[:31], TILES[0]]}, "1-2-3 is listed twice"),
        ("limit", {"silver": ["1-2-4"]}, "silver: limit has no tile '1-2-4'"),
        ("limit", {"gold": 2}, "expected a list of tiles"),
        ("limit", {"rays": "both"}, "'longest' or 'sun-and-moon', not 'both'"),
        ("limit", {"ray": "longest"}, "the nearest known one is 'rays'"),
        ("limit", "sum", "expected an object"),
        ("levelx", {"rays": "longest"}, "Level X has one set of rules"),
        ("easy", {"gold": []}, "Take It Easy! has one set of rules"),
    ],
)
def test_impossible_rules_are_refused_with_the_cause(game, rules, cause):
    with pytest.raises(limitx.LimitxError) as refusal:
        limitx.new(game, rules=rules)
    assert cause in str(refusal.value)


def test_the_called_symbol_follows_the_suns():
    game = limitx.new(rules=BOX)
    assert game.check_draw("sun 12 11 10") == limitx.new().check_draw("moon 12 11 10")
    with pytest.raises(limitx.NotationError, match="shows a sun, not a moon"):
        game.check_draw("moon 12 11 10")


def test_rules_come_from_a_file_of_their_own_or_from_a_game(tmp_path):
    (tmp_path / "box.json").write_text(json.dumps(BOX), encoding="utf-16")
    limitx.save(limitx.new(rules=BOX).play("1-2-3", "A1"), tmp_path / "game.json")
    for name in "box.json", "game.json":
        assert limitx.load_rules(tmp_path / name) == BOX
        with pytest.raises(limitx.RuleError, match=f"{name}.*one set of rules"):
            limitx.load_rules(tmp_path / name, "easy")


def test_other_rules_show_wherever_the_game_does():
    game = limitx.new(rules={"scrapyard": "sum"}).play("1-2-3", "A1")
    review, hint = limitx.review(game, depth=1), limitx.hint(game, "9-7-8", depth=1)
    for page in game.to_svg(), review.to_html():
        assert "the ScrapYard adds up" in page
    position = json.loads(review.to_rows()[0]["position"])
    for answer in review.to_dict(), hint.to_dict(), position:
        assert answer["rules"] == {"scrapyard": "sum"}
