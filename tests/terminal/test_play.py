"""`limitx play`, through a pseudo-terminal."""

import os
import signal
import sys

import pexpect
import pytest

import limitx
from browsing import PATIENCE_SECONDS
from positions import finished_game
from systems import not_on_windows

pytestmark = not_on_windows("has no pseudo-terminals that Python can open")

PROMPT = r"\n(tile|roll|move for [^\n]*|review, undo or quit)> $"


class Terminal:
    def __init__(self, folder, arguments):
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "limitx_cli", "play", *map(str, arguments)],
            cwd=folder,
            env=os.environ | {"NO_COLOR": "1", "TERM": "dumb", "PYTHONUTF8": "1"},
            encoding="utf-8",
            codec_errors="surrogateescape",
            timeout=PATIENCE_SECONDS,
        )
        self.child.delaybeforesend = None
        self.screen = self._wait()

    def say(self, entry):
        self.child.sendline(entry)
        self.screen = self._wait()
        return self.screen

    def end(self):
        output = self.child.read()
        return self.child.wait(), output

    def _wait(self):
        self.child.expect(PROMPT)
        self.prompt = self.child.match[1]
        return self.child.before


@pytest.fixture
def play(tmp_path):
    terminals = []

    def start(*arguments):
        terminals.append(Terminal(tmp_path, arguments))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.child.close(force=True)


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_whole_game_of_typed_draws_and_enter(play, tmp_path, name):
    terminal, game = play("game.json", "--game", name, "--depth", 1), finished_game(name, 1)
    for played, (draw, move) in enumerate(game.history, 1):
        assert f"Best for {draw}: {move}" in terminal.say(draw)
        terminal.say("")
        assert limitx.load(tmp_path / "game.json").history == game.history[:played]
    assert terminal.prompt == "review, undo or quit"
    assert set(map(str, game.score().totals)) <= set(terminal.say("score").split())
    assert "No move was a mistake" in terminal.say("review")
    terminal.child.sendline("quit")
    assert terminal.end()[0] == 0


def test_slips_get_another_try_and_undo_steps_back(play, tmp_path):
    terminal = play("--exact")
    terminal.say("10 12 11 a1")
    not_text = "7\udcff7"  # some builds of readline drop the byte in the middle
    for slip, cause in [("12-11", "not a tile"), ("12-11-10", "twice"), (not_text, "not a tile")]:
        assert cause in terminal.say(slip) and terminal.prompt == "tile"
    terminal.say("9-6-5")
    for slip, cause in [("A1", "already taken"), ("Z9", "no cell")]:
        assert cause in terminal.say(slip) and terminal.prompt.startswith("move for 9-6-5")
    assert "Put back 9-6-5" in terminal.say("undo")
    assert "Took back 12-11-10: A1" in terminal.say("undo")
    terminal.say("b2")
    assert limitx.load(tmp_path / "limit-1.json").history == (("12-11-10", "B2"),)


@pytest.mark.parametrize("name", ["easy", "levelx"])
def test_practice_resumes_as_if_it_had_never_stopped(play, tmp_path, name):
    flags = ("game.json", "--game", name, "--seed", 4, "--depth", 1)
    terminal = play(*flags)
    first = terminal.prompt
    terminal.say("")
    terminal.say("undo")
    assert terminal.prompt == first
    for _ in range(3):
        terminal.say("")
    terminal.child.kill(signal.SIGKILL)
    resumed = play(*flags)
    assert resumed.prompt == terminal.prompt
    while resumed.prompt.startswith("move"):
        resumed.say("")

    game = rival = limitx.new(name)
    while not game.finished:
        draw = game.random_draw(4)
        game = game.play(draw, limitx.hint(game, draw, depth=2 if game.mover else 1).best)
        if name == "easy":
            rival = rival.play(draw, limitx.hint(rival, draw, depth=2).best)
    saved = limitx.load(tmp_path / "game.json")
    assert (saved.history, saved.practice) == (game.history, {"seed": "4"}) and saved.started
    assert name != "easy" or f"has {rival.score().total} points" in resumed.screen


def test_hidden_hints_show_only_when_asked_for(play):
    terminal = play("--game", "easy", "--seed", 1, "--no-hints", "--depth", 1)
    assert "Best" not in terminal.screen and "[" not in terminal.prompt
    assert "Played" not in terminal.say("")
    assert "Best for" in terminal.say("hint")
    assert "Played" in terminal.say("")


def test_a_move_that_cannot_be_saved_is_not_made(play, tmp_path):
    (tmp_path / "here").mkdir()
    terminal = play("here/game.json", "--depth", 1)
    (tmp_path / "here").rename(tmp_path / "away")
    assert "cannot write" in terminal.say("1-2-3 D4")
    (tmp_path / "away").rename(tmp_path / "here")
    assert "Played 1-2-3: D4" in terminal.say("1-2-3 D4")


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_leaving_tells_how_to_go_on(play, key, status):
    terminal = play("my game.json", "--seed", 9, "--depth", 1)
    terminal.child.sendcontrol(key)
    ended, output = terminal.end()
    assert ended == status and "limitx play 'my game.json'" in output


def test_it_refuses_to_start_on_the_wrong_footing(cli, tmp_path):
    file = tmp_path / "game.json"
    assert "depth" in cli("play", file, "--depth", 0).err and not file.exists()
    for contents, flags, cause in [
        ("{}", ["--game", "easy"], "holds a game of limit"),
        ('{"game": "levelx"}', ["--players", 3], "2 players"),
        ('{"bord": {}}', [], "'board'"),
    ]:
        file.write_text(contents)
        failed = cli("play", file, *flags)
        assert failed.status == 2 and cause in failed.err and file.read_text() == contents


def test_a_slip_is_amended_and_undone_moves_are_redone(play, tmp_path):
    terminal = play("game.json", "--depth", 1)
    for entry in ("1-2-3 A1", "9-6-5 B1", "4-6-5 C1", "12-11-10"):
        terminal.say(entry)
    assert "2  9-6-5  B1" in terminal.say("moves")
    assert "clashes with move 3" in terminal.say("amend 1 C1")
    assert "3  4-6-5  C1" in terminal.say("amend") and "a move's number" in terminal.screen
    assert "Move 1 is now 1-2-3: D4" in terminal.say("Amend 1 d4")
    assert terminal.prompt.startswith("move for 12-11-10")
    amended = limitx.load(tmp_path / "game.json")
    assert amended.history == (("1-2-3", "D4"), ("9-6-5", "B1"), ("4-6-5", "C1"))
    for entry in ["undo"] * 4:
        terminal.say(entry)
    assert len(limitx.load(tmp_path / "game.json").history) == 1
    assert "Played 9-6-5: B1" in terminal.say("redo")
    terminal.say("redo")
    assert limitx.load(tmp_path / "game.json") == amended
    assert "none to redo" in terminal.say("redo")
    for entry in ("undo", "G1"):
        terminal.say(entry)
    assert "none to redo" in terminal.say("redo")


def test_another_draw_replaces_the_one_in_hand(play, tmp_path):
    terminal = play("game.json", "--game", "levelx", "--depth", 1)
    terminal.say("1134")
    assert "Put back 1,1,3,4" in terminal.say("5566")
    assert "in hand already" in terminal.say("5566")
    assert "has 3 dice" in terminal.say("134") and terminal.prompt.startswith("move for 5,5,6,6")
    assert limitx.load(tmp_path / "game.json").history == ()
    for entry in ("5,5,6,6", "1134", "2355 5 10"):
        terminal.say(entry)
    assert limitx.load(tmp_path / "game.json").history == (("5,5,6,6",) * 2, ("2,3,5,5", "5,10"))


def test_in_practice_the_draw_stays_and_redo_brings_back_the_whole_round(play, tmp_path):
    terminal = play("game.json", "--game", "levelx", "--seed", 4, "--depth", 1)
    assert "the seed draws" in terminal.say("6666 6")
    terminal.say("")
    played = limitx.load(tmp_path / "game.json")
    for entry in ("undo", "redo"):
        terminal.say(entry)
    assert limitx.load(tmp_path / "game.json") == played and len(played.history) == 2


def test_moves_recorded_elsewhere_are_taken_up_not_overwritten(play, cli, tmp_path):
    file = tmp_path / "game.json"
    terminal = play(file, "--depth", 1)
    terminal.say("1-2-3 A1")
    cli("move", file, "9-6-5", "B1")
    cli("move", file, "4-6-5", "C1")
    assert "changed by another program" in terminal.say("12-11-10 D1")
    terminal.say("12-11-10 D1")
    assert [turn.move for turn in limitx.load(file).history] == ["A1", "B1", "C1", "D1"]
    file.write_text('{"moves": [')
    assert "error" in terminal.say("undo") and file.read_text() == '{"moves": ['


def test_closing_the_terminal_ends_it_with_the_status_of_a_hangup(play):
    terminal = play("game.json", "--depth", 1)
    terminal.child.ptyproc.fileobj.close()
    assert terminal.child.wait() == 129


def test_a_practice_game_keeps_its_seed(spawn, tmp_path):
    def session(*flags):
        process = spawn("play", tmp_path / "game.json", "--depth", 1, *flags, text=True)
        return *process.communicate("\nquit\n", timeout=60), process.returncode

    session("--game", "easy", "--seed", 7)
    session()
    game = limitx.load(tmp_path / "game.json")
    assert game.history[1].draw == game.undo().random_draw(7)
    _, err, status = session("--seed", 8)
    assert status == 2 and "with seed 7" in err and limitx.load(tmp_path / "game.json") == game
