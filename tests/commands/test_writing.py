"""Files are replaced whole, and nothing is lost or left lying about."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import limitx
from limitx._base import drafts
from limitx._base.files import replacing
from limitx_cli.playing.saved import SavedGame
from systems import WINDOWS, hearing, not_on_windows, only_on_linux, send, signals, status_after

# A command that is still writing its file when it is signalled.
SLOW_WRITER = """
import sys, click
from limitx._base.files import replacing
from limitx_cli.main import run

@click.command()
@click.argument("path")
def command(path):
    with replacing(path) as file:
        file.write(b"new")
        print("writing", flush=True)
        sys.stdin.read()

run(command, "slow")
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "game.json").write_text("{}")
    return tmp_path / "game.json"


def slow_writer(file, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", SLOW_WRITER, file]
    process = subprocess.Popen(command, text=True, **pipes, **options)
    assert process.stdout.readline() == "writing\n"
    return process


@signals("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGXCPU")
def test_a_signal_leaves_the_old_file_and_nothing_else(file, name):
    with slow_writer(file, **hearing(name)) as process:
        send(process, name)
        if WINDOWS:  # where Ctrl-C does not end a read from a pipe
            process.stdin.close()
        assert (process.wait(60), process.stderr.read()) == (status_after(name), "interrupted\n")
    assert (os.listdir(file.parent), file.read_text()) == ([file.name], "{}")


@not_on_windows("has no hang-up signal")
def test_a_hangup_is_ignored_under_nohup(file):
    process = slow_writer(file, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    process.send_signal(signal.SIGHUP)
    process.communicate()
    assert (process.returncode, file.read_text()) == (0, "new")


def test_the_next_run_clears_what_a_kill_leaves_but_not_a_draft_in_use(cli, file, monkeypatch):
    with slow_writer(file) as process, monkeypatch.context() as patch:
        patch.setattr(drafts, "_PATIENCE_SECONDS", 0.05)
        assert "another run is writing" in cli("move", file, "1-2-3", "A1").err
        process.kill()
    assert (len(os.listdir(file.parent)), file.read_text()) == (2, "{}")
    assert cli("move", file, "1-2-3", "A1").status == 0
    assert os.listdir(file.parent) == [file.name]


def test_writers_of_one_file_never_mix_their_contents(file):
    def write(letter):
        for _ in range(5):
            with replacing(file) as draft:
                draft.write(letter * 100_000)
            contents = file.read_bytes()
            assert contents == contents[:1] * 100_000

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, [b"a", b"b", b"c", b"d"]))
    assert os.listdir(file.parent) == [file.name]


@not_on_windows("has no names for descriptors")
@pytest.mark.parametrize("mode", ["a", "w"])
@pytest.mark.parametrize(
    "name",
    [
        "/dev/stdout",
        "/dev/fd/1",
        "link",
        pytest.param("/proc/self/fd/1", marks=only_on_linux("has /proc")),
    ],
)
def test_output_to_a_redirected_descriptor_is_added_to_its_file(spawn, file, name, mode):
    log = file.with_name("log")
    file.with_name("link").symlink_to("/dev/stdout")
    with log.open(mode) as stream:
        print("before", file=stream, flush=True)
        process = spawn("review", file, "--depth=1", "--html", name, stdout=stream, cwd=file.parent)
        assert process.wait(60) == 0
        print("after", file=stream)
    text = log.read_text()
    assert text.startswith("before\nThe file records no moves")
    assert text.endswith("</html>\nafter\n")


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can write for another user"
)
def test_root_keeps_the_owner_of_a_file(file):
    os.chown(file, 1234, 5678)
    limitx.save(limitx.new("easy"), file)
    assert (file.stat().st_uid, file.stat().st_gid) == (1234, 5678)


@pytest.mark.parametrize("line", ["move 9-6-5 B1", "undo", "amend 1 B1"])
def test_a_command_does_not_overwrite_a_move_made_while_it_ran(cli, file, monkeypatch, line):
    limitx.save(limitx.new().play("1-2-3", "A1"), file)
    theirs, read = limitx.load(file).play("4-6-5", "D4"), SavedGame.read

    def read_just_too_early(saved):
        game = read(saved)
        limitx.save(theirs, file)
        return game

    monkeypatch.setattr(SavedGame, "read", read_just_too_early)
    command, *words = line.split()
    status, _, err = cli(command, file, *words)
    assert status == 2 and "nothing was saved" in err
    assert limitx.load(file) == theirs


@pytest.mark.parametrize("exists", [True, False])
def test_of_writers_at_the_same_instant_exactly_one_succeeds(file, exists):
    games = [limitx.new().play("1-2-3", cell) for cell in ("A1", "A2", "A3", "A4")]
    ready = threading.Barrier(len(games))

    def write(game):
        saved = SavedGame(str(file))
        if exists:
            saved.read()
        ready.wait(60)
        with suppress(limitx.FileError):
            saved.write(game)
            return game

    if not exists:
        file.unlink()
    with ThreadPoolExecutor(len(games)) as pool:
        assert list(filter(None, pool.map(write, games))) == [limitx.load(file)]
