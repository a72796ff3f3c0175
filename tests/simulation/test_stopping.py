"""Runs that are stopped or killed, and go on."""

import json
import os
import random
from functools import partial

import pytest

import limitx
from batches import timeless, wait_until, weaker_network
from limitx._simulation import recording
from systems import hearing, not_on_windows, send, signals, status_after

EASY = ["simulate", "--game", "easy", "--depth", 1, "--threads", 1, "--json"]


@pytest.fixture
def out(tmp_path):
    (tmp_path / "run").mkdir()
    path = tmp_path / "run" / "games [1].jsonl"
    path.write_text("")
    return path


def stop(run, after, **options):
    """Presses Ctrl-C once `after` games are done. Gives their results and the exception's notes."""
    results = []

    def progress(done, _):
        if done >= after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as raised:
        run(progress=progress, stopped=results.append, threads=1, **options)
    return results, getattr(raised.value, "__notes__", [])


def kept(out):
    return sorted(out.parent.glob("*.partial"))


def figures(result):
    return timeless({**result.to_dict(), "versus": None})


@pytest.mark.parametrize(
    "run",
    [
        partial(limitx.simulate, "limit"),
        partial(limitx.simulate, "easy", luck=True, first=3),
        partial(limitx.simulate, "easy", deals=limitx.deals("easy", games=12, seed=9)),
        partial(limitx.simulate, "levelx", players="engine greedy random", luck=True, first=1),
        partial(limitx.compare, "levelx", {"depth": 2}, luck=True),
    ],
    ids=["limit", "easy", "deals", "levelx", "compare"],
)
def test_a_stopped_run_goes_on_to_the_result_of_an_unbroken_one(run, out, tmp_path):
    out.write_text("old\n")
    run = partial(run, depth=1, games=12, force=True)
    whole = run(out=tmp_path / "whole")
    lines = (tmp_path / "whole").read_text().splitlines()
    for after in 1, 7:
        (so_far,), (note,) = stop(run, after, out=out)
        games = so_far.to_dict()["games"]
        assert figures(so_far) == figures(run(games=games))
        assert kept(out)[0].read_text().splitlines() == lines[:games] != lines
        assert str(kept(out)[0]) in note and out.read_text() == "old\n"
    resumed = run(out=out)
    assert getattr(resumed, "base", resumed).resumed == games
    assert figures(resumed) == figures(whole)
    assert out.read_text().splitlines() == lines and list(out.parent.iterdir()) == [out]
    again = run(out=out, force=False)
    assert getattr(again, "base", again).resumed == 0 and out.read_text().splitlines() == lines


def test_any_moment_of_a_kill_will_do(out):
    run = partial(limitx.simulate, "easy", depth=1, games=9, luck=True, out=out)
    whole, lines = run(), out.read_bytes()
    stop(run, 7)
    (games,) = kept(out)
    journal = games.with_suffix(".partial.resume")
    written, receipts = games.read_bytes(), journal.read_bytes()
    cuts = [(size, None) for size in (0, *random.Random(1).sample(range(len(written)), 5))]
    for size, journal_size in [*cuts, (0, 9), (written.index(b"\n") + 1, -3)]:
        games.write_bytes(written[:size])
        journal.write_bytes(receipts[:journal_size])
        result = run()
        assert result.resumed == written[:size].count(b"\n")
        assert (figures(result), out.read_bytes()) == (figures(whole), lines)


@signals("SIGINT", "SIGTERM", "SIGHUP", "SIGKILL")
def test_a_signal_loses_no_finished_game(cli, spawn, out, name):
    process = spawn(*EASY, "--games", 10**7, "--out", out, **hearing(name))
    wait_until(lambda: kept(out) and kept(out)[0].read_bytes().count(b"\n") > 10)
    send(process, name)
    report, err = process.communicate(timeout=60)
    games = kept(out)[0].read_bytes().count(b"\n")
    assert not out.read_text() and len(os.listdir(out.parent)) == 3
    if name != "SIGKILL":
        assert process.returncode == status_after(name) and b".partial; run the same again" in err
        assert json.loads(report)["stopped"] and 0 < json.loads(report)["games"] <= games
    resumed = cli(*EASY[:-1], "--games", games + 5, "--out", out)
    assert f"{games:,} of them from an earlier run" in resumed.out
    assert list(out.parent.iterdir()) == [out]
    lines = out.read_text()
    cli(*EASY, "--games", games + 5, "--out", out)
    assert lines == out.read_text()


def test_a_run_without_a_file_reports_its_finished_games(cli, monkeypatch):
    def press(_, done, _total):
        if done >= 3:
            raise KeyboardInterrupt

    monkeypatch.setattr("limitx_cli.terminal.progress.Progress.update", press)
    status, report, err = cli(*EASY[:-1])
    assert (status, err) == (130, "interrupted\n")
    assert report.startswith("Stopped after 3 games of easy")
    assert f"{limitx.simulate('easy', games=3, depth=1).mean:.1f}" in report


def test_a_run_that_finished_no_game_leaves_nothing(out):
    assert stop(partial(limitx.simulate, "easy"), 0, out=out) == ([], [])
    with pytest.raises(limitx.OutOfReachError):
        limitx.simulate("easy", exact=True, out=out)
    assert list(out.parent.iterdir()) == [out] and not out.read_text()


@pytest.mark.parametrize(
    "setting", ["seed", "first", "luck", "search", "deals", "versus", "network", "version"]
)
def test_other_settings_start_afresh_and_drop_nothing_before_they_end(out, monkeypatch, setting):
    run = partial(limitx.simulate, "easy", depth=1, games=2, out=out)
    stop(run, 1)
    if setting == "version":
        monkeypatch.setattr(recording, "code_digest", lambda: "another")
    elif setting == "versus":
        run = partial(limitx.compare, "easy", {"depth": 2}, **run.keywords)
    elif setting == "network":
        run = partial(run, network=weaker_network("easy", out.parents[1] / "own.lxn"))
    else:
        deals = {"deals": limitx.deals("easy", seed=1)}
        run = partial(run, **{"search": {"depth": 2}, "deals": deals}.get(setting, {setting: 2}))
    with pytest.warns(limitx.FileWarning, match=rf"other settings \({setting}\)"):
        stop(run, 1)
        assert len(kept(out)) == 2
        assert figures(run()) == figures(run(out=None))
        assert len(kept(out)) == 1
        run(force=True)
    assert list(out.parent.iterdir()) == [out]


def test_fewer_games_are_taken_from_the_start(out):
    run = partial(limitx.simulate, "easy", depth=1, out=out)
    whole, lines = run(games=2), out.read_text()
    stop(run, 3)
    with pytest.warns(limitx.FileWarning, match="3 games, more than this run needs"):
        assert figures(run(games=2)) == figures(whole)
    assert out.read_text() == lines and run(games=3).resumed == 3


def test_games_that_were_edited_or_are_in_use_are_left_alone(out):
    run = partial(limitx.simulate, "easy", depth=1, games=5, out=out)

    def intrude(done, _):
        if done == 1:
            with pytest.raises(limitx.FileError, match="another run"):
                run()
            run(seed=1)
            assert len(kept(out)) == 1

    with pytest.raises(limitx.FileError, match="holds something else") as refused:
        run(progress=intrude, threads=1)
    assert str(kept(out)[0]) in refused.value.__notes__[0]
    out.rename(out.parents[1] / "seed-1.jsonl")
    assert run().resumed == 5
    stop(run, 3)
    (games,) = kept(out)
    games.write_text(edited := games.read_text().replace("easy", "Easy"))
    with pytest.raises(limitx.FileError, match=r"has been changed.*delete it to start afresh"):
        run()
    assert games.read_text() == edited
    games.unlink()
    assert run().resumed == 0


def test_a_file_that_cannot_be_written_is_refused_before_any_game(cli, tmp_path):
    out = tmp_path / "absent" / "games"
    assert cli("simulate", "--out", out).err.startswith(f"error: {out}: cannot write it")


@not_on_windows("has no names for descriptors")
@pytest.mark.parametrize("command", [[*EASY, "--games", 2], ["batch", "-", "--depth", 1]], ids=str)
def test_standard_output_is_added_to(spawn, out, command):
    out.write_text("old\n")
    with open(out, "ab") as log:
        process = spawn(*command, "--out", "/dev/stdout", stdout=log)
    process.communicate(b'{"game": "easy", "draw": "1-2-3"}\n' * 3, timeout=60)
    old, *lines = out.read_text().splitlines()
    assert (process.returncode, old) == (0, "old")
    assert [json.loads(line)["game"] for line in lines] == ["easy"] * 3
    assert list(out.parent.iterdir()) == [out]
