import json
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import click
import pytest

import limitx
from limitx._search.networks import read_network, shipped_network, write_network
from limitx_cli.main import COMMANDS
from positions import DATA, EXAMPLES, finished_game, self_play
from systems import hearing, not_on_windows, send

BOARD = EXAMPLES / "board.json"
TILE = "12-11-10"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(cli, command):
    status, out, _ = cli(command, "--help")
    assert status == 0
    assert re.search(rf"Examples?:\n(.|\n)*limitx {command}", out)


@pytest.mark.parametrize("program", ["limitx", "limit-hint", "levelx-hint"])
def test_the_installed_programs_give_hints(program):
    path = Path(sysconfig.get_path("scripts"), program)
    assert subprocess.check_output([path, "--version"], text=True).split() == [
        "limitx",
        limitx.__version__,
    ]
    command = [path, "hint"] if program == "limitx" else [path]
    file, draw = (EXAMPLES / "levelx.json", "1-1-3-4") if "levelx" in program else (BOARD, TILE)
    answer = subprocess.check_output([*command, file, *draw.split("-"), "--depth=1", "--json"])
    assert json.loads(answer)["best"] == limitx.hint(limitx.load(file), draw, depth=1).best


def test_dice_are_not_taken_for_a_tile(file):
    file.write_text("{}")
    path = Path(sysconfig.get_path("scripts"), "levelx-hint")
    refused = subprocess.run([path, file, "1134"], capture_output=True, text=True)
    assert refused.returncode == 2 and '"game": "levelx"' in refused.stderr


@pytest.mark.parametrize(
    "line",
    [
        "simulate --game easy --depth 1 --games 1 --versus network=input --out input",
        "simulate --game easy --depth 1 --games 1 --network input --out input",
        "review game.json --depth 1 --network input --html input",
        "batch game.json --network input --out input --force",
    ],
)
def test_no_output_overwrites_an_input(cli, file, monkeypatch, line):
    monkeypatch.chdir(file.parent)
    file.write_text('{"game": "easy"}')
    network = (DATA / "layout-1-easy.lxn").read_bytes()
    Path("input").write_bytes(network)
    assert cli(*line.split()) == (2, "", "error: input: writing here would overwrite an input\n")
    assert Path("input").read_bytes() == network


@not_on_windows("cannot close a child's stream as it starts")
@pytest.mark.parametrize(("stream", "source", "status"), [(0, "-", 2), (1, BOARD, 0)])
def test_a_closed_stream_gives_no_traceback(spawn, stream, source, status):
    process = spawn("hint", source, TILE, "--depth", 1, preexec_fn=lambda: os.close(stream))
    assert b"Traceback" not in process.stderr.read()
    assert process.wait() == status


def test_an_empty_word_is_not_taken_for_the_best_move(cli, file):
    file.write_text("{}")
    assert (cli("move", file, TILE, "").status, file.read_text()) == (2, "{}")


def test_json_answers_have_their_keys(cli):
    answer = cli("hint", BOARD, TILE, "--depth", 1, "--json").json
    assert list(answer) == ["game", "draw", "best", "value", "exact", "moves", "nodes", "seconds"]
    assert list(answer["moves"][0]) == ["move", "value", "loss", "exact", "depth"]
    assert len(answer["moves"]) == len(limitx.load(BOARD).moves(TILE))
    assert len(cli("hint", BOARD, TILE, "--depth", 1, "--top", 2, "--json").json["moves"]) == 2
    value = limitx.evaluate(limitx.load(BOARD), depth=1).value
    assert cli("hint", BOARD, "--depth", 1, "--json").json["value"] == value
    score = cli("score", BOARD, "--json").json
    assert list(score)[:6] == ["lines", "bonus", "ray", "scrapyard", "total", "finished"]


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_whole_game_by_commands_fits_the_terminal(cli, file, name):
    outputs = [cli("new", file, "--game", name)]
    for turn, (_, draw) in enumerate(self_play(name, 1)):
        if turn % 5 == 0:
            outputs += [cli("hint", file, draw, "--depth", 1, "--top", 50), cli("score", file)]
        outputs.append(cli("move", file, draw, "--depth", 1))
    assert limitx.load(file) == finished_game(name, 1)
    outputs += [cli("score", file), cli("hint", file), cli("undo", file)]
    assert limitx.load(file) == finished_game(name, 1).undo()
    for status, out, err in outputs[1:]:
        assert (status, err) == (0, "")
        assert "\x1b" not in out
        assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize("words", ["9-6-5 e3", "9 6 5 E3", "5, 6, 9 E 3", "965 E3"])
def test_a_move_can_take_several_words(cli, file, words):
    cli("new", file)
    answer = cli("move", file, *words.split(), "--json").json
    assert answer == {"draw": "9-6-5", "move": "E3", "finished": False}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("4-6-5 D4", "cell D4 is already taken"),
        ("1 2 3 A1", "tile 1-2-3 is used twice"),
        ("4-6-5 Z9", "there is no cell 'Z9'"),
        ("4 6 6 A1", "limit has no tile '4 6 6'"),
        ("A1 4-6-5", "'A1' is not a tile"),
    ],
)
def test_a_refused_move_leaves_the_file_as_it_was(cli, file, words, cause):
    file.write_text('{"board":{"d4":"1 2 3"}}')
    status, _, err = cli("move", file, *words.split())
    assert status == 2
    assert err.startswith(f"error: {file}: {cause}")
    assert file.read_text() == '{"board":{"d4":"1 2 3"}}'


@pytest.mark.parametrize("command", [["move", "1-2-3", "A1"], ["undo"]])
def test_a_file_with_an_unknown_key_is_not_rewritten_without_it(cli, file, command):
    file.write_text('{"borad": {"D4": "9-6-5"}, "moves": [["4-6-5", "B1"]]}')
    before = file.read_text()
    status, _, err = cli(command[0], file, *command[1:])
    assert status == 2 and "'borad'" in err
    assert file.read_text() == before


def test_new_overwrites_only_when_forced(cli, file):
    file.write_text("precious")
    assert cli("new", file).status == 2
    assert file.read_text() == "precious"
    assert cli("new", file, "--game", "easy", "--force").status == 0
    assert limitx.load(file) == limitx.new("easy")


def test_a_full_board_and_a_missing_file_are_named(cli, file):
    assert cli("hint", file, TILE) == (
        2,
        "",
        f"error: {file}: cannot read it: No such file or directory\n",
    )
    limitx.save(finished_game("limit", 1), file)
    assert cli("hint", file, TILE).err.startswith(f"error: {file}: the board is full")


def test_escape_codes_in_a_message_stay_text(cli, tmp_path):
    assert "\\x1b[2J" in cli("score", tmp_path / "\x1b[2J.json").err


def test_colour_adds_nothing_that_plain_text_lacks(cli, monkeypatch):
    hint = limitx.hint(limitx.load(BOARD), TILE, depth=1)
    plain = cli("hint", BOARD, TILE, "--depth", 1).out
    assert f">>{hint.best}<<" in plain
    assert f"{hint.value:.1f}" in plain
    monkeypatch.setenv("FORCE_COLOR", "1")
    coloured = cli("hint", BOARD, TILE, "--depth", 1).out
    assert "\x1b[48;5;" in coloured
    assert click.unstyle(coloured) == plain.replace("#", " ")
    monkeypatch.setenv("NO_COLOR", "1")
    assert cli("hint", BOARD, TILE, "--depth", 1).out == plain


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_narrow_encodings_get_plain_ascii(spawn, encoding):
    process = spawn("hint", "-", TILE, "--depth", 1, env={"PYTHONIOENCODING": encoding})
    out, err = process.communicate(BOARD.read_bytes())
    assert (process.returncode, err) == (0, b"")
    assert out.isascii() and b"* sun" in out and b"\\u" not in out


def test_a_closed_pipe_ends_the_program_quietly(spawn):
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn("score", BOARD, stdout=writer)
    os.close(writer)
    assert process.communicate()[1] == b""
    assert process.returncode == 141


def test_ctrl_c_exits_with_130(spawn, file):
    # Its warning shows that the command has begun.
    old = file.with_name("old.lxn")
    write_network(read_network(shipped_network("limit"))._replace(rules={}), old)
    file.write_text('{"rules": {"rays": "sun-and-moon"}}')
    asked = "hint", file, TILE, "--depth", 12, "--network", old
    process = spawn(*asked, text=True, **hearing("SIGINT"))
    assert process.stderr.readline().startswith("warning")
    send(process, "SIGINT")
    assert process.communicate(timeout=60) == ("", "interrupted\n")
    assert process.returncode == 130


def test_the_fingerprint_is_the_same_on_the_portable_path(cli, monkeypatch):
    fast = cli("bench", "--game", "easy", "--json").json
    monkeypatch.setenv("LIMITX_KERNEL", "portable")
    status, out, _ = cli("bench", "--game", "easy", "--threads", 1)
    assert status == 0
    assert "portable" in out and f"Fingerprint: {fast['fingerprint']}" in out


@pytest.mark.parametrize(("typed", "meant"), [("hnit", "hint"), ("Move", "move"), ("xyzzy", None)])
def test_a_misspelt_command_gets_a_suggestion(cli, typed, meant):
    status, _, err = cli(typed)
    assert status == 2 and f"No such command '{typed}'" in err
    assert re.findall(r"Did you mean '(\w+)'", err) == ([meant] if meant else [])
