"""Level X's rules, notation and game files, against the plain reference."""

import random
import xml.etree.ElementTree as ElementTree
from collections import Counter
from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitx
import reference_levelx as reference
from positions import EXAMPLES, game_of
from reference_levelx import spell

OPENING = limitx.new("levelx")
ONE_OF_EACH = dict.fromkeys(map(str, reference.ROWS), 1)
seeds, player_counts = st.integers(0, 2**32), st.integers(2, 4)


def table(*players, **keys):
    return limitx.from_dict({"game": "levelx", "players": list(players), **keys})


def test_the_check_figures_of_the_opening():
    rolls = OPENING.draws()
    assert rolls == {spell(roll): n / 1296 for roll, n in reference.THROWS.items()}
    moves = [move for roll in rolls for move in OPENING.moves(roll)]
    assert (len(rolls), len(moves), len(set(moves))) == (126, 1390, 49)
    assert [len(OPENING.moves(roll)) for roll in ("1235", "1134", "1111")] == [9, 15, 29]


@given(player_counts, seeds)
def test_move_lists_agree_with_the_reference_for_every_roll(players, seed):
    rng = random.Random(seed)
    turns = reference.random_game(players, rng)
    for state, _, _ in (rng.choice(turns), turns[-players - 1], turns[-1]):
        game = game_of(state)
        for roll in reference.THROWS:
            assert sorted(game.moves(roll)) == sorted(map(spell, reference.moves(state, roll)))


@given(player_counts, seeds)
def test_whole_games_agree_with_the_reference(players, seed):
    game = limitx.new("levelx", players=players)
    for state, roll, move in reference.random_game(players, random.Random(seed)):
        assert not game.finished
        assert game.last_round == reference.last_round(state)
        game, after = game.play(roll, move), reference.play(state, move)
        assert reference.state_of(game) == after
        assert [row.stack for row in game.rows] == reference.stacks(after)
        assert game.score().totals == reference.scores(after)
        start = game_of(after)
        assert reference.state_of(limitx.loads(limitx.dumps(start))) == after
    assert game.finished
    assert game.score().shares == reference.standing(after)


def test_every_grouping_makes_its_move_from_its_roll():
    for roll in reference.THROWS:
        for move in OPENING.moves(roll):
            groups, ones_to, unused = astuple(OPENING.grouping(roll, move))
            assert spell(map(sum, groups)) == move
            assert len(ones_to) <= max(roll.count(1) - 1, 0)
            faces = Counter(roll[len(ones_to) :] + ones_to)
            assert Counter(sum(groups, unused)) == faces
            if tuple(map(sum, groups)) in reference.sums(roll):
                assert not ones_to


def test_a_hint_names_the_groups_and_the_ones():
    moves = {
        entry["move"]: entry for entry in limitx.hint(OPENING, 1134, depth=1).to_dict()["moves"]
    }
    assert (moves["5,9"]["groups"], moves["5,9"]["ones_to"]) == ([[1, 4], [3, 6]], [6])
    assert (moves["pass"]["groups"], moves["pass"]["ones_to"]) == ([], [])


def test_a_closing_chip_clears_the_row_and_later_groups_do_nothing():
    game = table({"pieces": {"10": 1}}, {"pieces": {"10": "X"}, "chips": {"10": 5}})
    after = game.play("5555", "10,10")
    assert (after.rows[-1].stack, after.rows[-1].pieces, after.score().totals) == (
        0,
        (0, 0),
        (10, 50),
    )
    assert game.explain("5555", "10,10") == [
        "use 5+5 and 5+5",
        "row 10: to X, 1 chip (+10)",
        "sends player 2 home",
        "closes row 10",
    ]
    with pytest.raises(limitx.RuleError, match="row 10 is closed"):
        after.play("5555", "10")


def test_one_turn_can_take_the_last_two_bonus_tiles_and_the_round_is_played_out():
    collector = {"name": "Red", "pieces": {"5": "X"}, "chips": dict.fromkeys(range(6, 11), 3)}
    collector["chips"][5], collector["bonuses"] = 1, [12]
    game = table(collector, {"chips": ONE_OF_EACH, "bonuses": [15]})
    assert game.explain("5555", "5,5,5")[-3:] == [
        "completes a set (+9)",
        "completes a set (+6)",
        "makes this the last round",
    ]
    game = game.play("5555", "5,5,5")
    assert (game.last_round, game.finished, game.bonuses_left) == (True, False, ())
    assert game.explain("2222", "pass") == ["use no dice", "ends the game: Red wins"]
    result = game.play("2222", "pass").score().to_dict()
    assert result["finished"]
    assert [(each["total"], each["share"]) for each in result["players"]] == [(167, 1), (60, 0)]


@pytest.mark.parametrize(
    "roll",
    ["4 3 1 1", "1134", 3141, " 1, 1, 3, 4 ", "1-1-3-4", "4/3/1/1", "[1,1,3,4]", [4, "1", 3, 1]],
)
def test_rolls_as_people_type_them(roll):
    assert OPENING.check_draw(roll) == "1,1,3,4"


@pytest.mark.parametrize(
    ("move", "spelling"),
    [
        ("10 5", "5,10"),
        ("510", "5,10"),
        ([10, 5], "5,10"),
        (10, "10"),
        ("PASS", "pass"),
        ([], "pass"),
    ],
)
def test_moves_as_people_type_them(move, spelling):
    assert OPENING.play("2346", move).history[-1].move == spelling


@pytest.mark.parametrize(
    ("roll", "move", "error", "words"),
    [
        ("1,2,3,7", "5", limitx.NotationError, "a die of 7"),
        ("1230", "5", limitx.NotationError, "a die of 0"),
        ("1,2,3,4,5", "5", limitx.NotationError, "5 dice"),
        ("123", "5", limitx.NotationError, "3 dice"),
        ("-1234", "5", limitx.NotationError, "not a roll"),
        ([1, 2, 3, 4.5], "5", limitx.NotationError, "not a roll"),
        ([True, 2, 3, 4], "5", limitx.NotationError, "not a roll"),
        (None, "5", limitx.NotationError, "not a roll"),
        ("1234", "", limitx.NotationError, "not a move"),
        ("1234", "A1", limitx.NotationError, "not a move"),
        ("1234", "11", limitx.NotationError, "row 11"),
        ("1234", "10,10", limitx.RuleError, "cannot make the move 10,10"),
        ("1234", "9,9,9,9,9", limitx.RuleError, "cannot make"),
    ],
)
def test_bad_turns_are_refused_by_name(roll, move, error, words):
    with pytest.raises(error, match=words):
        OPENING.play(roll, move)


@pytest.mark.parametrize(
    ("players", "words"),
    [
        ([{"pieces": {"9": "X"}}, {"pieces": {"9": 2}}], "two pieces are on the X of row 9"),
        ([{"chips": {"10": 6}}, {"pieces": {"10": 1}}], "player 2 .* row 10, which is closed"),
        ([{"pieces": {"7": 4}}, {}], "past X in row 7"),
        ([{"pieces": {"7": 256}}, {}], "past X in row 7"),
        ([{"chips": {"5": 6}}, {"chips": {"5": 6}}], "12 chips of row 5, but only 11 exist"),
        ([{"chips": {"5": 256}}, {}, {}, {}], "256 chips of row 5, but only 12 exist"),
        ([{"bonuses": [15]}, {}], "needs a set of its own"),
        ([{}, {"chips": ONE_OF_EACH}], "player 2 .* each set takes a bonus tile"),
        ([{"chips": ONE_OF_EACH, "bonuses": [12]}, {}], "while a higher one is left"),
        ([{"chips": ONE_OF_EACH, "bonuses": [15]}] * 2, "15 is held twice"),
        ([{"bonuses": [15, 15]}, {}], "15 is held twice"),
        ([{"bonuses": [14]}, {}], "no bonus tile 14"),
        ([{"pieces": {"4": 1}}, {}], "player 1: .* rows are 5 to 10"),
        ([{"pieces": {"5": -1}}, {}], "field number"),
        ([{"chips": {"5": 1.5}}, {}], "must be a count"),
        ([{"chips": {"5": 1, " 5": 1}}, {}], "row 5 twice"),
        ([{"chips": [1, 2]}, {}], "must look like"),
        ([{"name": 7}, {}], "a name is text"),
        ([{}, 7], "player 2: expected an object"),
        ([{}], "2 to 4 players, not 1"),
        (5, "2 to 4 players, not 5"),
        (True, "a number or a list"),
    ],
)
def test_impossible_positions_are_refused_by_name(players, words):
    with pytest.raises(limitx.LimitxError, match=words):
        limitx.from_dict({"game": "levelx", "players": players})


@pytest.mark.parametrize("to_move", [0, 3, -1, "Red", True])
def test_the_mover_must_have_a_seat(to_move):
    with pytest.raises(limitx.RuleError, match="a seat from 1 to 2"):
        table({}, {}, to_move=to_move)


def test_a_finished_position_loads_but_takes_no_roll():
    game = table({"chips": {"8": 8, "9": 7}}, {"chips": {"10": 6}})
    assert limitx.evaluate(game).values == (1, 0)
    with pytest.raises(limitx.RuleError, match="game is over"):
        limitx.hint(game, "1234")


def test_loose_spellings_give_the_same_game():
    clean = table({"name": "Red", "pieces": {"9": "X"}, "chips": {"9": 2}}, {"name": "Blue"})
    loose = {"name": "Red", "pieces": {9: " x", "5": None}, "chips": {"9": "2", "6": ""}}
    assert table(loose | {"bonuses": None}, "Blue", to_move=1.0) == clean


def test_a_misspelt_key_of_a_player_is_refused():
    with pytest.raises(limitx.FileError, match=r"player 2: .*'peices'.*'pieces'"):
        table({}, {"peices": {}})


def test_names_stay_text(cli, tmp_path):
    name = "<b>\x1b[2J&\u00fc"
    game = table({"name": name, "pieces": {"9": "X"}}, {"pieces": {"9": 1}}, to_move=2)
    assert "<b>" in "".join(ElementTree.fromstring(game.to_svg()).itertext())
    limitx.save(game, tmp_path / "game.json")
    assert limitx.load(tmp_path / "game.json").players[0].name == name
    for command in (["hint", "3456", "--depth", 1, "--top", 20], ["score"]):
        status, out, _ = cli(command[0], tmp_path / "game.json", *command[1:])
        assert (status, "\x1b" in out, "<b>\\x1b[2J" in out) == (0, False, True)


def test_the_terminal_shows_rows_pieces_stacks_and_scores(cli):
    lines = cli("hint", EXAMPLES / "levelx.json", 1, 1, 3, 4, "--depth", 1).out.splitlines()
    assert lines[1].startswith("  5  (  )  (  )  (1 )  [ 2]   9 ooooooooo")
    assert lines[6].startswith(" 10              (  )  [1 ]   3 ooo")
    assert lines[9].split() == [">", "1", "Red", ".", "3", "1", "1", "1", "2", ".", "62"]
    assert max(map(len, lines)) <= 80


def test_long_and_wide_names_keep_the_columns(cli, tmp_path):
    limitx.save(table("\u5c71" * 30, "Ne\u0301e"), tmp_path / "game.json")
    wide, accented = cli("score", tmp_path / "game.json").out.splitlines()[9:11]
    assert "\u5c71" * 8 + "... " in wide
    assert len(wide) + 8 == len(accented) - 1
