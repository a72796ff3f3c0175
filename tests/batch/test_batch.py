import csv
import io
import json
import os
import socket
import subprocess
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitx
from batches import (
    answers_in,
    mixed_requests,
    request,
    timeless,
    wait_until,
    weaker_network,
    write_lines,
)
from limitx._batch.input import read_lines
from positions import finished_game, self_play
from systems import WINDOWS, hearing, not_on_windows, send, signals, status_after, workers_of

GOOD = request("easy", 5, "good")


@pytest.fixture
def batch(cli, tmp_path):
    def run(lines, *options):
        return cli("batch", write_lines(tmp_path / "in.jsonl", lines), "--depth", 1, *options)

    return run


def expected(line, top=None, **search):
    data = json.loads(line)
    identity, draw = data.pop("id"), data.pop("draw")
    hint = limitx.hint(limitx.from_dict(data), draw, **{"depth": 1} | search)
    return timeless({"id": identity, **hint.to_dict(top), "finished": False})


def test_answers_are_the_hints_in_order(batch):
    lines = mixed_requests(300)
    status, out, err = batch(lines, "--threads", 3, "--top", 4)
    assert (status, err) == (1, "error: 42 of 300 lines failed\n")
    for number, (line, answer) in enumerate(zip(lines, answers_in(out), strict=True)):
        if number % 7 == 6:
            assert (answer["id"], answer["line"]) == (number, number + 1)
            assert "'?' is not a tile" in answer["error"]
        else:
            assert answer == expected(line, 4)


def test_a_bad_line_fails_alone(cli, tmp_path):
    bad = {
        b'{"draw": ': "column 10: broken JSON",
        b"[1, 2]": "a request is an object",
        b"null": "a request is an object",
        b'{"darw": "1-2-3"}': "the nearest known one is 'draw'",
        b'{"game": "easy"}': '"draw" is missing',
        b'{"draw": "1-2-3", "draw": "1-2-5"}': "given twice",
        b'{"draw": "1-2-3", "board": {"A1": "1-2-3"}}': "used twice",
        b'{"draw": "1-2-3", "game": "chess", "id": NaN}': "no game 'chess'",
        b'{"id": "caf\xe9"}': "not Unicode",
        b"[" * 100_000: "nested deeper",
        b" " * (3 << 20) + b"{}": "limit of 1 MB",
    }
    path = tmp_path / "in.jsonl"
    path.write_bytes(b"".join(line + b"\n\n" + GOOD.encode() + b"\n" for line in bad))
    status, out, _ = cli("batch", path, "--depth", 1)
    answers = answers_in(out)
    assert status == 1
    assert answers[1::2] == [expected(GOOD)] * len(bad)
    for index, (answer, message) in enumerate(zip(answers[::2], bad.values(), strict=True)):
        assert (answer["id"], answer["line"]) == (None, 3 * index + 1)
        assert message in answer["error"]


class Trickle(io.BytesIO):
    def __init__(self, contents, step):
        super().__init__(contents)
        self.step = step

    def read1(self, _):
        return self.read(self.step)


@given(
    st.lists(st.sampled_from(["", " ", "{}", '{"id": "é\u2028😀"}'])),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.integers(1, 9),
)
def test_lines_are_the_same_however_they_are_saved_and_arrive(lines, end, encoding, step):
    stream = Trickle(end.join(lines).encode(encoding), step)
    found = [line for block in read_lines(stream, "test") for line in block]
    assert found == [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def test_any_id_comes_back(batch):
    ids = [10**30, 1.5, "\ud800\x9b", {"a": [None, True]}, "", 0]
    out = batch([request("levelx", 2, identity) for identity in ids]).out
    assert [answer["id"] for answer in answers_in(out)] == ids
    assert out.isascii()


def test_an_empty_input_has_no_answers(batch):
    assert batch([]) == (0, "", "")


def test_a_null_draw_values_the_position(batch):
    value = limitx.evaluate(limitx.new("easy"), depth=1).value
    assert batch(['{"game": "easy", "draw": null}']).json["value"] == value


def test_a_misspelt_key_fails_its_request(batch):
    status, out, _ = batch(['{"bord": {}, "draw": "1-2-3"}', GOOD])
    bad, good = answers_in(out)
    assert (
        status == 1 and "'bord'; the nearest known one is 'board'" in bad["error"] and good["best"]
    )


def test_a_request_may_ask_for_fewer_moves_and_for_reasons(batch):
    game, draw = self_play("easy", 1)[-4]
    asked = json.dumps(game.to_dict() | {"draw": draw, "top": 2, "why": True})
    explained = limitx.why(limitx.hint(game, draw, depth=1), top=2)
    assert batch([asked]).json["moves"] == explained.to_dict(2)["moves"]
    assert "do not fit in CSV" in batch([asked], "--csv").out


@pytest.mark.parametrize("draw", [None, "1-2-3"])
def test_a_game_that_is_over_is_an_answer(batch, draw):
    game = finished_game("easy", 1)
    answer = batch([json.dumps(game.to_dict() | {"draw": draw})]).json
    assert (answer["finished"], answer["best"], answer["value"]) == (True, None, game.score().total)
    assert limitx.batch([(game, draw), GOOD], depth=1).finished.tolist() == [True, False]


@pytest.mark.parametrize("early", [{"draw": None}, {"draw": "?"}, {"draw": "123", "id": 1}])
def test_polars_takes_rows_whose_late_ones_differ(early):
    polars = pytest.importorskip("polars")
    requests = [early] * 110 + [{"draw": "?", "id": "x"}, {"draw": "123", "id": [1]}]
    result = limitx.batch([{"game": "easy"} | each for each in requests], depth=1, threads=1)
    frame = polars.DataFrame(result.to_rows())
    assert frame["error"][110] == result.errors[110] and frame["value"][111] == result.values[111]


def test_csv_keeps_text_as_text(batch):
    ids = {"=1+1": "'=1+1", " @x": "' @x", "-2": "'-2", -2: "-2", "\x1b[2J": "\\x1b[2J"}
    ids |= {text: text for text in ('a,"b"\nc', "a;=1+1", "é")}
    _, out, _ = batch([*(request("easy", 5, name) for name in ids), "{"], "--csv", "--top", 2)
    *rows, failure = csv.DictReader(io.StringIO(out))
    assert [row["id"] for row in rows] == list(ids.values())
    assert '"a;=1+1"' in out
    first, second = expected(GOOD)["moves"][:2]
    assert (rows[0]["best"], float(rows[0]["value"])) == (first["move"], first["value"])
    assert (rows[0]["move_2"], float(rows[0]["value_2"])) == (second["move"], second["value"])
    assert (failure["line"], failure["best"], failure["value_2"]) == ("9", "", "")
    assert "broken JSON" in failure["error"]


def test_a_network_serves_its_own_game_only(batch, tmp_path):
    network = weaker_network("easy", tmp_path / "own.lxn")
    own, other = answers_in(batch([GOOD, request("limit", 1)], "--network", network).out)
    assert own == expected(GOOD, network=network) != expected(GOOD)
    assert other["error"] == "the network plays easy, not limit"
    assert batch([GOOD], "--network", tmp_path / "in.jsonl")[:2] == (2, "")


def test_the_library_gives_arrays(tmp_path):
    turns = [self_play(name, 1)[turn] for name in limitx.GAMES for turn in (3, -1)]
    seen = []
    requests = [*turns, json.loads(GOOD), GOOD, (turns[0][0], "?")]
    result = limitx.batch(requests, depth=1, progress=lambda *counts: seen.append(counts))
    for row, turn in enumerate(turns):
        hint = limitx.hint(*turn, depth=1)
        assert (result.best[row], result.values[row]) == (hint.best, hint.value)
        assert result.exact[row] == hint.exact
        values = zip(result.moves, result.move_values[row], strict=True)
        assert {move: value for move, value in values if not np.isnan(value)} == {
            entry.move: entry.value for entry in hint.moves
        }
    assert result.ids[5:] == [None, "good", "good", None]
    assert (list(result.errors), result.best[8], seen[-1]) == ([8], "", (9, 9))
    assert np.isnan(result.values[8]) and np.isnan(result.move_values[8]).all()
    from_file = limitx.batch(write_lines(tmp_path / "in.jsonl", [GOOD]), depth=1)
    assert from_file.values.tolist() == [result.values[6]]
    assert limitx.batch([]).move_values.shape == (0, 0)


def test_slow_lines_after_quick_ones_do_not_hold_answers_back():
    lines = ["0"] * 3000 + [GOOD] * 12
    done = []
    source, out = io.BytesIO("\n".join(lines).encode()), io.BytesIO()
    limitx.stream_batch(source, out, time=0.1, threads=2, progress=lambda n, _: done.append(n))
    assert [answer["id"] for answer in answers_in(out.getvalue())] == [None] * 3000 + ["good"] * 12
    assert len({count for count in done if count > 3000}) >= 3


def ask(process, line):
    process.stdin.write(line.encode() + b"\n")
    process.stdin.flush()
    return timeless(json.loads(process.stdout.readline()))


def test_a_dialogue_over_pipes(spawn):
    process = spawn("batch", "-", "--depth", 1)
    assert ask(process, GOOD) == expected(GOOD)
    assert ask(process, "?")["line"] == 2
    assert ask(process, request("levelx", 4, 3)) == expected(request("levelx", 4, 3))
    process.stdin.close()
    assert process.wait(30) == 1


def test_a_closed_pipe_ends_it_quietly(spawn):
    process = spawn("batch", "-", "--depth", 1)
    process.stdout.close()
    process.stdin.write(GOOD.encode() + b"\n")
    process.stdin.flush()
    assert (process.wait(30), process.stderr.read()) == (141, b"")


def busy_workers(spawn):
    process = spawn(
        "batch", "-", "--time", 60, "--threads", 2, "--cache-mb", 8, **hearing("SIGINT")
    )
    ask(process, "?")
    process.stdin.write(b'{"draw": "1-2-3"}\n' * 4)
    process.stdin.flush()
    wait_until(lambda: len(workers_of(process)) == 2)
    return process, workers_of(process)


@signals("SIGINT", "SIGKILL")
def test_no_worker_outlives_the_program(spawn, name):
    process, _ = busy_workers(spawn)
    send(process, name)
    assert process.wait(30) == status_after(name)
    # The workers hold standard error open for as long as they live.
    assert process.communicate(timeout=30)[1].split() == [b"interrupted"] * (name == "SIGINT")


@not_on_windows("has no sessions")
def test_workers_share_the_session_but_not_the_process_group(spawn):
    process, workers = busy_workers(spawn)
    wait_until(lambda: all(os.getpgid(worker.pid) == worker.pid for worker in workers))
    assert {os.getsid(worker.pid) for worker in workers} == {os.getsid(process.pid)}


@not_on_windows("cannot poll a pipe")
@pytest.mark.parametrize("out", ["-", "/dev/stdout"])
@pytest.mark.parametrize("kind", ["pipe", "socket"])
def test_the_search_ends_when_the_caller_has_gone(spawn, kind, out):
    ours, theirs = os.pipe() if kind == "pipe" else (end.detach() for end in socket.socketpair())
    process = spawn("batch", "-", "--time", 600, "--cache-mb", 8, "--out", out, stdout=theirs)
    os.close(theirs)
    process.stdin.write(b'{"draw": "1-2-3"}\n')
    process.stdin.close()
    wait_until(lambda: workers_of(process))
    os.close(ours)
    assert (process.wait(30), process.stderr.read()) == (141, b"")


def test_a_caller_that_has_all_its_answers_may_close_either_pipe_first(spawn):
    process = spawn("batch", "-", "--depth", 1)
    ask(process, GOOD)
    process.stdout.close()
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.5)
    process.stdin.close()
    assert process.wait(30) == 0


def test_a_dead_worker_is_reported(spawn):
    process, workers = busy_workers(spawn)
    workers[0].kill()
    assert process.wait(30) == 2
    status = 15 if WINDOWS else -9
    assert process.stderr.read().splitlines() == [
        b"error: a worker process died with status %d" % status
    ]


@not_on_windows("has no pseudo-terminals that Python can open")
def test_a_terminal_shows_progress(spawn, tmp_path):
    ours, theirs = os.openpty()
    path = write_lines(tmp_path / "in.jsonl", [GOOD, ""] * 6)
    spawn("batch", path, "--time", 0.12, "--threads", 1, stderr=theirs, stdout=subprocess.DEVNULL)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as screen, suppress(OSError):
        while text := screen.read(1000):
            shown += text
    assert b"/6 positions" in shown and b" left" in shown and b"6 answers in" in shown


def test_csv_cannot_reverse_a_line(batch):
    out = batch([json.dumps({"id": "a\u202eb", "draw": "1-2-3"})], "--csv").out
    assert '"a\\u202eb"' in out and out.isascii()


@pytest.mark.parametrize("name", ["limit", "easy"])
def test_the_best_move_alone_is_the_same_for_less_work(cli, tmp_path, name):
    turns = self_play(name, 1)
    requests = (json.dumps(game.to_dict() | {"draw": draw}) for game, draw in turns)
    (tmp_path / "in.jsonl").write_text("\n".join(requests))
    one, two = (
        list(
            map(json.loads, cli("batch", tmp_path / "in.jsonl", "--depth=1", top).out.splitlines())
        )
        for top in ("--top=1", "--top=2")
    )
    assert [each["moves"] for each in one] == [each["moves"][:1] for each in two]
    assert [each["best"] for each in one] == [limitx.choose(*turn, depth=1) for turn in turns]
    assert 2 * sum(each["nodes"] for each in one) < sum(each["nodes"] for each in two)
