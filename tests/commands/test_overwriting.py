"""What a command or a function would destroy, and could not make again, needs force."""

import os
import sys

import pytest

import limitx
from positions import finished_game
from systems import not_on_windows, only_on_linux

SIMULATE = ["simulate", "--game", "easy", "--depth", 1, "--games", 3]


@pytest.fixture
def game(tmp_path):
    limitx.save(finished_game("easy", 1).undo(), tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["review", "GAME", "--depth", 1, "--html"], "other.json"),
        (["review", "GAME", "GAME", "--depth", 1, "--html"], "other.html"),
        ([*SIMULATE, "--out"], "other.json"),
        *(([*SIMULATE, "--chart"], f"other.{kind}") for kind in ("png", "svg", "pdf")),
    ],
)
def test_a_command_writes_over_its_own_work_alone(cli, game, command, name):
    other = game.with_name(name)
    other.write_bytes(game.read_bytes())
    asked = [game if word == "GAME" else word for word in (*command, other)]
    status, out, err = cli(*asked)
    assert (status, out, other.read_bytes()) == (2, "", game.read_bytes()) and "--force" in err
    assert cli(*asked, "--force").status == 0 and other.read_bytes() != game.read_bytes()
    assert cli(*asked).status == 0


@pytest.mark.parametrize("change", [["--seed", 1], ["--games", 2], ["--depth", 2]])
def test_a_run_does_not_replace_an_earlier_one(cli, tmp_path, change):
    cli(*SIMULATE, "--out", out := tmp_path / "games")
    lines = out.read_text()
    assert cli(*SIMULATE, *change, "--out", out).status == 2 and out.read_text() == lines


def test_a_longer_run_replaces_its_own_beginning(cli, tmp_path):
    cli(*SIMULATE, "--out", out := tmp_path / "games")
    lines = out.read_text()
    assert cli(*SIMULATE, "--games", 5, "--out", out).status == 0
    assert out.read_text().startswith(lines) and out.read_text().count("\n") == 5


@pytest.mark.parametrize("command", [["review", "-", "--html"], ["simulate", "-", "--out"]])
def test_standard_input_is_never_overwritten(spawn, game, command):
    contents = game.read_bytes()
    with game.open() as stream:
        process = spawn(*command, game, "--depth", 1, "--force", stdin=stream)
    assert b"overwrite an input" in process.communicate()[1] and game.read_bytes() == contents


def test_nor_is_a_players_module(spawn, tmp_path):
    (tmp_path / "mine.py").write_text(code := "def play(game, draw): return game.moves(draw)[0]")
    asked = [*SIMULATE, "--players", "mine:play", "--out", "mine.py", "--force"]
    assert b"overwrite an input" in spawn(*asked, cwd=tmp_path).communicate()[1]
    assert (tmp_path / "mine.py").read_text() == code


@pytest.mark.parametrize("text", ["my notes", '{"bord": {}}', "{}\n{}\n"])
def test_the_library_replaces_only_a_file_of_the_same_kind(game, text):
    played, other = limitx.load(game), game.with_name("other")
    writers = [
        lambda **force: limitx.save(played, other, **force),
        lambda **force: limitx.review(played, depth=1).save_html(other, **force),
        lambda **force: limitx.review_games(played, depth=1, threads=1, csv=other, **force),
    ]
    for write in writers:
        other.write_text(text)
        with pytest.raises(limitx.FileError, match="force=True"):
            write()
        assert other.read_text() == text
        write(force=True)
        write()


@not_on_windows("has no modes")
def test_saving_needs_no_modes(game, monkeypatch):
    def refuse(*_):
        raise PermissionError("as on FAT")

    monkeypatch.setattr(os, "fchmod", refuse)
    limitx.save(limitx.new("levelx"), game)
    assert limitx.load(game).name == "levelx"


@only_on_linux("has /dev/full")
def test_a_move_that_cannot_be_shown_is_said_to_be_saved(spawn, game):
    with open("/dev/full", "w") as full:
        process = spawn("move", game, limitx.load(game).random_draw(1), stdout=full)
    assert b"The change is saved" in process.communicate()[1] and limitx.load(game).finished


def test_on_windows_wildcards_are_expanded(game, monkeypatch):
    from limitx_cli import main

    monkeypatch.setattr(sys, "argv", ["limitx", "review", str(game.with_name("*.json")), "x*"])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        given = main._given()
    assert given == ["review", str(game), "x*"]
