import json
import pickle
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limitx
from positions import DATA, finished_game
from systems import not_on_windows

TEXT = (DATA / "format-1.json").read_text()


def test_everything_is_optional():
    empty = {"board": {"A1": None, "A2": "", "A3": " ", "A4": []}, "moves": None}
    assert limitx.loads("{}") == limitx.from_dict(empty) == limitx.new("limit")
    assert limitx.new().to_dict() == {"format": 1, "game": "limit", "moves": []}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_encodings_and_line_ends_do_not_matter(tmp_path, encoding, newline):
    (tmp_path / "game.json").write_text(TEXT, encoding, newline=newline)
    assert limitx.load(tmp_path / "game.json") == limitx.loads(TEXT)


def full_board_and_a_move():
    data = finished_game("easy", 1).to_dict()
    return json.dumps({**data, "moves": data["moves"] + data["moves"][:1]})


BAD_FILES = {
    "board, cell B1: tile 1-2-3 is used twice": '{"board": {"A1": "1-2-3", "B1": "3-2-1"}}',
    "move 1: tile 1-2-3 is used twice": '{"board": {"A1": "1-2-3"}, "moves": [["1-2-3", "B1"]]}',
    "board, cell A1: limit has no tile '5-2-3'": '{"board": {"A1": "5-2-3"}}',
    "board: there is no cell 'S1'": '{"game": "easy", "board": {"S1": "1-2-3"}}',
    "move 2: cell A1 is already taken": '{"moves": [["1-2-3", "A1"], ["4-6-5", "a1"]]}',
    "the key 'A1' is given twice": '{"board": {"A1": "1-2-3", "A1": "4-6-5"}}',
    "board, cell A1: this cell is given twice": '{"board": {"A1": "1-2-3", "a1": "4-6-5"}}',
    "move 20: the board is full": full_board_and_a_move,
    "move 1: expected a pair": '{"moves": ["1-2-3"]}',
    '"moves" must be a list': '{"moves": "1-2-3 A1"}',
    '"board" must look like': '{"board": ["1-2-3"]}',
    "line 2, column 1: broken JSON at ']'": '{"moves": [],\n]',
    '"players" needs the game': '{"players": 3}',
    "it is empty": " \n",
    "a game is a JSON object": "[]",
    "format 4 is newer": '{"format": 4, "game": "orchid"}',
    '"format" must be from 1': '{"format": "one"}',
    "there is no game 'chess'": '{"game": "chess"}',
    "byte 11: not Unicode text": b'{"game": "\xe9"}',
    "broken JSON: a number has too many digits": lambda: "9" * 5000,
    "the JSON is nested deeper": '{"x": ' + "[" * 16 + "]" * 16 + "}",
    "the JSON is nested deeper than": lambda: "[" * 200_000,
    "the file is larger than the limit of 1 MB": lambda: "{}" + " " * 2**20,
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_gets_one_message_with_file_place_and_cause(cli, tmp_path, message):
    contents = BAD_FILES[message]() if callable(BAD_FILES[message]) else BAD_FILES[message]
    path = tmp_path / "bad.json"
    path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    status, out, err = cli("hint", path, "9-7-8")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"error: {path}: {message}")


WORDS = ["game", "board", "moves", "format", "players", "to_move", "pieces", "chips", "bonuses"]
WORDS += [*limitx.GAMES, "Moves", "tiles", "A1", "S4", "1-2-3", "1,1,3,4", "5", "X", "pass", "name"]
WORD = st.sampled_from(WORDS)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | WORD,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORD, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=200)
@given(st.sampled_from(limitx.GAMES), st.dictionaries(WORD, JSON, max_size=2))
def test_any_json_gives_a_game_or_one_of_our_errors(name, data):
    try:
        game = limitx.from_dict({"game": name, **data}, warn=lambda _: None)
    except limitx.LimitxError as error:
        assert str(error).isprintable()
    else:
        assert limitx.loads(limitx.dumps(game)) == game


@pytest.mark.parametrize("name", limitx.GAMES)
@pytest.mark.parametrize("notes", [{"A1": "1-2-3", "Moves": [1.5, None]}, ["\xe5"], "", 0, False])
def test_notes_are_kept_and_never_read(name, notes):
    game = limitx.from_dict({"game": name, "notes": notes}, warn=pytest.fail)
    assert game.with_notes(None) == limitx.new(name)
    saved = json.loads(limitx.dumps(game))
    assert (saved["format"], saved["notes"]) == (2, notes)
    assert limitx.loads(limitx.dumps(game)) == pickle.loads(pickle.dumps(game)) == game
    assert limitx.from_dict({"format": 2, "game": name}).to_dict()["format"] == 1


BROKEN_JSON = [
    ('{"moves": [["1-2-3", "A1"],]}', "trailing comma"),
    ('{"board": {"A1": "1-2-3",\n}}', "trailing comma"),
    ('{"moves": []},', "trailing comma"),
    ('{"moves": [] // none yet\n}', "no comments"),
    ("/* club night */ {}", "no comments"),
    ("# club night\n{}", "no comments"),
    ("{\u201cmoves\u201d: []}", "curly quotes"),
    ('{"game": \u201ceasy\u201d}', "curly quotes"),
    ('{"game": "easy\u201d}', "curly quotes"),
    ('{"game\u201d: "easy"}', "curly quotes"),
    ('{"game": "easy\u201d,\n"moves": []}', "curly quotes"),
    ("{'moves': []}", "single quotes"),
    ('{"moves"\uff1a[]}', "full-width"),
    ('{"moves":\xa0[]}', "special space"),
    ('{"board": None}', "null, true and false"),
    ("{moves: []}", "need double quotes"),
    ('{"board": {"A1": 12-11-10}}', "need double quotes"),
    ('{"board": {} "moves": []}', "comma is missing"),
    ('{"moves": [["1-2-3", "A1"]', "cut off"),
    ('{"moves": [["1-2-3", "A1"],', "cut off"),
    ('{"game": "easy}', "closing quote"),
    ('{"notes": "C:\\games"}', "backslash"),
    ("```json\n{}\n```", "backticks"),
    ("{}\n{}", "more follows"),
    ("{\\rtf1\\ansi", "rich text"),
]


@pytest.mark.parametrize(("text", "cause"), BROKEN_JSON)
def test_broken_json_is_refused_with_its_cause(text, cause):
    with pytest.raises(limitx.FileError, match=cause):
        limitx.loads(text)


@pytest.mark.parametrize(
    "contents",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"\xff\xd8\xff\xe0\0\x10JFIF" + bytes(2**21),
        b"<svg></svg>",
        b"cell,tile\nA1,1-2-3\n",
        b'{"name": "app", "version": "1.2.3"}',
        b'{"compilerOptions": {"strict": true}}',
        b'{"cells": [{"cell_type": "code", "source": []}], "nbformat": 4, "metadata": {}}',
        b'[{"a": 1}]',
        b'{"format": "png"}',
    ],
    ids=lambda contents: repr(contents[:12]),
)
def test_another_kind_of_file_is_not_a_game_file(tmp_path, contents):
    (tmp_path / "file").write_bytes(contents)
    with pytest.raises(limitx.FileError, match="not a game file"):
        limitx.load(tmp_path / "file")


def test_a_game_too_long_to_spread_out_is_saved_packed(tmp_path):
    moves = [["1134", "59"], ["5555", "1010"]] + [["2222", "pass"]] * 62_000
    game = limitx.loads(json.dumps({"game": "levelx", "moves": moves}, separators=(",", ":")))
    limitx.save(game, tmp_path / "game.json")
    assert limitx.load(tmp_path / "game.json") == game


@pytest.mark.parametrize(
    "notes", ["\xe5" * 2**19, json.loads("[" * 16 + "]" * 16)], ids=["large", "deep"]
)
def test_what_could_not_be_read_again_is_not_saved(tmp_path, notes):
    path = tmp_path / "game.json"
    path.write_text(TEXT)
    with pytest.raises(limitx.FileError, match="than the limit"):
        limitx.save(limitx.new().with_notes(notes), path)
    assert path.read_text() == TEXT


def test_the_players_may_be_given_by_position():
    assert limitx.new("levelx", 3).seats == 3
    assert limitx.new("levelx", ["Red", "Blue"]).players[1].name == "Blue"


@not_on_windows("has no modes, and links only for the privileged")
def test_saving_keeps_links_and_permissions(tmp_path):
    target, link = tmp_path / "game.json", tmp_path / "link.json"
    target.write_text(TEXT)
    target.chmod(0o640)
    link.symlink_to(target)
    limitx.save(limitx.new("easy"), link)
    assert link.is_symlink()
    assert limitx.load(target) == limitx.new("easy")
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
