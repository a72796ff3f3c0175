"""What holds for every game, whatever its family."""

import json
import pickle
import signal
import subprocess
import sys
import threading
import xml.etree.ElementTree as ElementTree
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import limitx
from limitx._model.registry import family_of, rules_of
from positions import finished_game, self_play

pytestmark = pytest.mark.parametrize("name", limitx.GAMES)


def test_a_game_can_be_saved_and_undone_at_every_turn(name):
    for game, draw in self_play(name, 1):
        assert sum(game.draws().values()) == pytest.approx(1)
        assert 0 <= game.mover < game.seats
        for copy in (limitx.loads(limitx.dumps(game)), pickle.loads(pickle.dumps(game))):
            assert (copy, hash(copy), copy.score()) == (game, hash(game), game.score())
        after = game.play(draw, game.moves(draw)[-1])
        assert after != game
        assert (after.undo(), after.undo().score()) == (game, game.score())
        assert after.start == limitx.new(name)


def test_nothing_comes_before_the_start_or_after_the_end(name):
    game = finished_game(name, 1)
    assert game.finished and game.score().finished
    assert game.draws() == {}
    last = game.history[-1]
    for refused in (
        game.start.undo,
        game.random_draw,
        lambda: game.play(*last),
        lambda: limitx.hint(game, last.draw),
    ):
        with pytest.raises(limitx.RuleError):
            refused()


def test_an_amended_game_is_the_one_that_the_right_move_would_have_given(name):
    game = self_play(name, 1)[8][0]
    for number, turn in enumerate(game.history, 1):
        assert game.amend(number, *turn) == game
    draw = game.history[2].draw
    before = self_play(name, 1)[2][0]
    kept = 0
    for move in before.moves(draw):
        moves = [*game.history[:2], (draw, move), *game.history[3:]]
        try:
            expected = limitx.from_dict({"game": name, "moves": moves})
        except limitx.RuleError as error:
            later, cause = str(error).split(": ", 1)
            with pytest.raises(limitx.RuleError, match=f"clashes with {later} .*{cause}"):
                game.amend(3, draw, move)
        else:
            amended = game.amend(3, draw, move)
            assert (amended, amended.score()) == (expected, expected.score())
            kept += amended != game
    assert kept


def test_only_a_move_that_was_made_can_be_amended(name):
    game = self_play(name, 1)[3][0]
    turn = game.history[0]
    for number in (0, -1, 4, 1.0, "1", True):
        with pytest.raises(limitx.OptionError, match="from 1 to 3"):
            game.amend(number, *turn)
    with pytest.raises(limitx.NotationError, match=r"^move 2: "):
        game.amend(2, turn.draw, "nowhere")
    with pytest.raises(limitx.RuleError, match="no move to amend"):
        game.start.amend(1, *turn)


@pytest.mark.parametrize("notes", [{"where": ["Köln", 1.5, None]}, "", 0, False, []], ids=repr)
def test_notes_stay_with_a_game(name, notes):
    plain, draw = self_play(name, 1)[3]
    game = plain.with_notes(notes)
    after = game.play(draw, game.moves(draw)[0])
    for other in (game, after, game.undo(), game.start, game.amend(1, *game.history[0])):
        assert other.to_dict()["notes"] == other.notes == notes
    assert (game.to_dict()["format"], plain.to_dict()["format"]) == (2, 1)
    assert plain.notes is None and "notes" not in plain.to_dict()
    assert len({game, after.undo(), plain, game.with_notes(None)}) == 2


def test_notes_are_json_and_cannot_be_changed_in_place(name):
    notes = {"seen": []}
    game = limitx.new(name).with_notes(notes)
    notes["seen"].append(1)
    game.notes["seen"].append(2)
    assert game.notes == {"seen": []}
    for bad in ({1, 2}, float("nan"), b"x"):
        with pytest.raises(limitx.FileError, match="JSON value"):
            game.with_notes(bad)


def test_random_draws_follow_their_probabilities(name):
    game = limitx.new(name)
    counts = Counter(game.random_draw(seed) for seed in range(3000))
    expected = {draw: 3000 * chance for draw, chance in game.draws().items()}
    chi_square = sum((counts[draw] - count) ** 2 / count for draw, count in expected.items())
    assert chi_square < 2 * len(expected)


def test_hints_rank_and_explain_legal_moves(name):
    for game, draw in self_play(name, 1)[::4]:
        hint = limitx.hint(game, draw, depth=1)
        data = json.loads(json.dumps(hint.to_dict()))
        values = [entry["value"] for entry in data["moves"]]
        assert values == sorted(values, reverse=True)
        assert (data["best"], data["value"]) == (hint.moves[0].move, values[0])
        assert [entry.loss for entry in hint.moves] == [values[0] - value for value in values]
        assert data["exact"] == all(entry["exact"] for entry in data["moves"])
        assert hint.to_dict(top=2)["moves"] == data["moves"][:2]
        for entry in hint.moves:
            assert entry.move in game.moves(draw)
            phrases = game.explain(draw, entry.move)
            assert phrases and "".join(phrases).isascii()
        for picture in (game._repr_svg_(), hint._repr_svg_()):
            assert ElementTree.fromstring(picture).tag.endswith("svg")


@pytest.mark.parametrize(("turn", "limits"), [(10, {"depth": 2}), (-4, {})])
def test_threads_and_kernels_change_no_answer(name, turn, limits, monkeypatch):
    game, draw = self_play(name, 1)[turn]
    expected = limitx.hint(game, draw, threads=1, **limits).moves
    for threads, kernel in enumerate(family_of(rules_of(name)).engine().kernels(), 2):
        monkeypatch.setenv("LIMITX_KERNEL", kernel)
        assert limitx.hint(game, draw, threads=threads, **limits).moves == expected


def test_threads_do_not_change_the_default_hint_in_mid_game(name):
    game, draw = self_play(name, 1)[10]
    assert limitx.hint(game, draw, threads=2).moves == limitx.hint(game, draw, threads=5).moves


def test_python_threads_can_search_at_once(name):
    def search(turn):
        return limitx.hint(*turn, depth=2, threads=1).moves

    turns = self_play(name, 1)[-8:]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(search, turns)) == [search(turn) for turn in turns]


@pytest.mark.parametrize("seconds", [0, 0.05])
def test_any_time_gives_a_legal_move(name, seconds):
    game, draw = self_play(name, 1)[3]
    assert limitx.hint(game, draw, time=seconds).best in game.moves(draw)


def test_an_exact_search_out_of_reach_is_refused(name):
    with pytest.raises(limitx.OutOfReachError):
        limitx.hint(*self_play(name, 1)[0], exact=True)


@pytest.mark.parametrize(
    "endless",
    [
        lambda game, draw: limitx.hint(game, draw, depth=12),
        lambda game, draw: limitx.hint(game, draw, time=3600, threads=1),
        lambda game, _: limitx.evaluate(game, depth=12),
        lambda game, _: limitx.simulate(game, depth=12),
    ],
    ids=["depth", "time", "evaluate", "simulate"],
)
def test_ctrl_c_stops_a_search_and_the_library_goes_on(name, endless):
    game, draw = self_play(name, 1)[2]
    before = limitx.hint(game, draw, depth=1).moves
    assert limitx.simulate  # imported now, so that the signal does not land in an import
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            endless(game, draw)
    finally:
        timer.cancel()
    assert limitx.hint(game, draw, depth=1).moves == before


@pytest.mark.parametrize(
    "options",
    [
        *[{"depth": depth} for depth in (0, -1, 65, 1.5, "2", True)],
        *[{"time": time} for time in (-1, float("nan"), float("inf"), "1")],
        *[{"threads": 0}, {"threads": 257}, {"cache_mb": 0}],
        *[{"depth": 1, "time": 1}, {"depth": 1, "exact": True}],
    ],
    ids=str,
)
def test_bad_options_are_refused(name, options):
    with pytest.raises(limitx.OptionError):
        limitx.hint(*self_play(name, 1)[0], **options)


def test_an_unknown_kernel_is_refused(name, monkeypatch):
    turn = self_play(name, 1)[0]
    monkeypatch.setenv("LIMITX_KERNEL", "quantum")
    with pytest.raises(limitx.OptionError, match="portable"):
        limitx.hint(*turn, depth=1)


def test_a_hint_does_not_import_numpy(name):
    script = f"""
import sys, limitx
from limitx_cli.commands.hint import hint_lines
game = limitx.new({name!r})
hint_lines(limitx.hint(game, game.random_draw(1), depth=1))
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
