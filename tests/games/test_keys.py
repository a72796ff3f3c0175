"""A key is known in any spelling, or kept as a label, or refused with the nearest known one."""

import json

import pytest

import limitx

BOARD = {"board": {"A1": "12-11-10"}}
MOVES = {"moves": [["12-11-10", "A1"]]}
LEVELX = {"game": "levelx"}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ({"A1": "12-11-10"}, BOARD),
        ({"a1": [12, 11, 10], "B1": None}, BOARD),
        ({"BOARD": {"A1": "12-11-10"}}, BOARD),
        ({"Moves": MOVES["moves"]}, MOVES),
        ({"moves ": MOVES["moves"], **MOVES}, MOVES),
        ({"\uff4d\uff4f\uff56\uff45\uff53": MOVES["moves"]}, MOVES),
        ({**BOARD, "D4": "1-2-3"}, {"board": {"A1": "12-11-10", "D4": "1-2-3"}}),
        ({"Game": "easy", "Format": 2, "Notes": 1}, {"game": "easy", "notes": 1}),
        (
            {**LEVELX, "toMove": 2, "Players": [{"Name": "Red", "CHIPS": {"10": 1}}, {}]},
            {**LEVELX, "to_move": 2, "players": [{"name": "Red", "chips": {"10": 1}}, {}]},
        ),
    ],
    ids=str,
)
def test_other_spellings_are_read(written, meant):
    assert limitx.from_dict(written) == limitx.from_dict(meant)


@pytest.mark.parametrize(
    ("data", "nearest"),
    [
        ({**LEVELX, "to_mvoe": 2}, "to_move"),
        ({**LEVELX, "palyers": 4}, "players"),
        ({"game": "easy", "palyers": 4}, "players"),
        ({"borad": {}}, "board"),
        ({"game": "limit", "rules": {"rais": "sun-and-moon"}}, "rays"),
        ({**LEVELX, "players": [{"score": 30}, {}]}, ".*"),
        ({**MOVES, "score": 165}, ".*"),
        ({**MOVES, "#board": {}}, "board"),
        ({"practice": {"sede": "7"}}, "seed"),
        ({7: 1}, ".*"),
    ],
    ids=str,
)
def test_any_other_key_is_refused_with_the_nearest_known_one(data, nearest):
    with pytest.raises(limitx.FileError, match=f"unknown key .* nearest known one is '{nearest}'"):
        limitx.from_dict(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"moves": [], "Moves": MOVES["moves"]}, "'moves' is given twice"),
        ({**BOARD, "A1": "1-2-3"}, "'A1' belongs inside"),
        ({**BOARD, "a1": "1-2-3"}, "this cell is given twice"),
        ({"H1": "1-2-3"}, "there is no cell 'H1'"),
        ({"game": "easy", "S1": "1-2-3"}, "there is no cell 'S1'"),
        ({"A1": "12-11"}, "cell A1: '12-11' is not a tile"),
        ({"variant": "Take It Easy"}, "unknown key 'variant'"),
        ({**LEVELX, **BOARD}, "'board'"),
        ({**LEVELX, "turn": 2}, "unknown key 'turn'"),
        ({**LEVELX, "num_players": 3}, "'num_players'.*'players'"),
        ({**LEVELX, "players": [{}, {"peices": {"5": 1}}]}, "player 2: .*'peices'.*'pieces'"),
        ({**LEVELX, "players": [{"stack": {"5": 1}}, {}]}, "player 1: .*'stack'"),
        ({**LEVELX, "players": [{"bonus": 15}, {}]}, "player 1: .*'bonus'"),
        ({**LEVELX, "players": [{"10": "X"}, {}]}, "player 1: .*'10'"),
        ({"Players": [BOARD, {"bord": BOARD["board"]}]}, "player 2: .*'bord'"),
        ({"format": 2, "players": 2, **BOARD}, "makes this a table"),
        ({"game": "easy", "player": 4}, 'for a table, write "players"'),
        ({"started": "yesterday"}, '"started" must be a time'),
        ({"practice": {"seed": -1}}, "a seed is a whole number"),
    ],
    ids=str,
)
def test_what_would_give_another_position_is_refused(data, message):
    with pytest.raises(limitx.LimitxError, match=message):
        limitx.from_dict(data)


LABELS = {
    "comment": BOARD,
    "Title": "x",
    "name": "Club",
    "date": "12-11-10",
    "_moves": [1],
    '$"': None,
}


@pytest.mark.parametrize("game", [MOVES, LEVELX, {"game": "easy", "players": 2}], ids=str)
def test_labels_are_kept_and_never_read(game, cli, tmp_path):
    plain, labelled = limitx.from_dict(game), limitx.from_dict(game | LABELS)
    assert labelled.to_dict() == plain.to_dict() | LABELS
    (path := tmp_path / "game.json").write_text(json.dumps(game | LABELS))
    assert cli("move", path, plain.random_draw(1), "--depth", 1)[::2] == (0, "")
    assert json.loads(path.read_text()).items() >= LABELS.items()


def test_a_players_labels_are_kept():
    players = [{"Name": "Red", "comment": "began"}, {"_id": 7}]
    written = limitx.from_dict({**LEVELX, "players": players}).play("1134", "5,9").to_dict()
    assert written["players"] == [{"name": "Red", "comment": "began"}, {"_id": 7}]


@pytest.mark.parametrize(
    ("more", "lowest"),
    [
        ({"comment": ""}, 1),
        ({"notes": 0}, 2),
        ({"players": 2}, 2),
        ({"started": "2026-12-30T19:05:00+01:00"}, 3),
        ({"practice": {"seed": "7"}, "players": 2}, 3),
        ({"player": "Red"}, 3),
    ],
    ids=str,
)
def test_a_file_is_written_in_the_lowest_format_that_holds_it(more, lowest):
    game = limitx.from_dict({"game": "easy", "format": 3} | more)
    assert game.to_dict() == {"format": lowest, "game": "easy", "moves": []} | more
    assert limitx.loads(limitx.dumps(game)) == game


def test_a_seed_in_the_notes_still_makes_a_practice_game():
    assert limitx.from_dict({"notes": {"practice_seed": 7}}).practice == {"seed": "7"}


def test_a_flag_may_give_a_games_title(cli):
    assert cli("new", "-", "--game", "Take It Easy!").json["game"] == "easy"


def test_requests_are_read_like_game_files(cli, tmp_path):
    requests = [
        {"id": 1, **BOARD, "draw": "9-7-8"},
        {"ID": 1, "A1": "12-11-10", "Draw": "9\uff0c7\uff0c8"},
        {"Id": 2, "tiles": BOARD["board"], "draw": "9-7-8"},
        {"tile": "9-7-8"},
    ]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, requests)))
    _, out, _ = cli("batch", tmp_path / "in.jsonl", "--depth", 1, "--threads", 1)
    clean, untidy, stray, misnamed = map(json.loads, out.splitlines())
    assert (untidy["id"], untidy["moves"]) == (1, clean["moves"])
    assert stray["id"] == 2 and "'tiles'" in stray["error"]
    assert "'tile'" in misnamed["error"]
