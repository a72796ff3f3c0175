"""Network files, and the training that makes them."""

import signal
from pathlib import Path

import numpy as np
import pytest

import limitx
from limitx._families.tiles.training.trainer import TileTrainer
from limitx._search.networks import read_network, shipped_network, write_network
from limitx._training.optimiser import Adam
from positions import DATA, EXAMPLES, self_play

BOARD = EXAMPLES / "board.json"


@pytest.mark.parametrize("name", limitx.GAMES)
def test_shipped_networks_record_their_command(name):
    assert f"limitx train --game {name} " in read_network(shipped_network(name)).command


def flip(contents, index):
    return contents[:index] + bytes([contents[index] ^ 2]) + contents[index + 1 :]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda contents: b"", "not a limitx network"),
        (lambda contents: flip(contents, 1), "not a limitx network"),
        (lambda contents: contents[:8] + b"\3" + contents[9:], "has format 3"),
        (lambda contents: flip(contents, 30), "checksum"),
        (lambda contents: flip(contents, 1000), "checksum"),
        (lambda contents: contents[:-1], "checksum"),
    ],
)
def test_a_damaged_network_is_refused(cli, tmp_path, damage, cause):
    path = tmp_path / "damaged.lxn"
    path.write_bytes(damage(Path(shipped_network("limit")).read_bytes()))
    status, _, err = cli("hint", BOARD, "--network", path)
    assert (status, err.count("\n")) == (2, 1)
    assert err.startswith(f"error: {path}: ") and cause in err


@pytest.mark.parametrize("name", limitx.GAMES)
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda network: {"game": "chess"}, "plays 'chess'"),
        (lambda network: {"layout": 999}, "feature layout 999"),
        (lambda network: {"activation": "tanh"}, "activation 'tanh'"),
        (lambda network: {"command": None}, "header"),
        (lambda network: {"search": {"noise": "1"}}, "header"),
        (lambda network: {"search": {}}, "do not fit"),
        (lambda network: {"shape": {}}, "do not fit"),
        (lambda network: {"shape": dict.fromkeys(network.shape, 2**40)}, "do not fit"),
        (lambda network: {"weights": network.weights[:-4]}, "do not fit"),
    ],
)
def test_a_network_that_does_not_fit_is_refused(tmp_path, name, change, cause):
    network = read_network(shipped_network(name))
    write_network(network._replace(**change(network)), tmp_path / "other.lxn")
    with pytest.raises(limitx.FileError, match=cause):
        limitx.evaluate(limitx.new(name), depth=1, network=tmp_path / "other.lxn")
    with pytest.raises(limitx.FileError, match=cause):
        limitx.train(name, tmp_path / "refined.lxn", refine=tmp_path / "other.lxn")
    with pytest.raises(limitx.FileError, match=cause):
        limitx.train(name, tmp_path / "taught.lxn", teacher=tmp_path / "other.lxn")


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_trained_network_gives_hints_and_is_reloaded_when_it_changes(cli, tmp_path, name):
    path, (game, draw) = tmp_path / "mine.lxn", self_play(name, 1)[5]
    values = {limitx.hint(game, draw, depth=1).value}
    for seed in (1, 2):
        status, _, err = cli(
            "train", "--game", name, "--games", 8, "--seed", seed, "--out", path, "--force"
        )
        assert status == 0 and "8/8 games" in err
        values.add(limitx.hint(game, draw, depth=1, network=path).value)
    assert len(values) == 3


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_refined_network_keeps_what_it_knew_and_how_it_was_made(cli, tmp_path, name):
    path, (game, draw) = tmp_path / "mine.lxn", self_play(name, 1)[5]
    command = ["train", "--game", name, "--games", 8, "--refine", shipped_network(name)]
    status, _, err = cli(*command, "--width", 16, "--out", path)
    assert status == 2 and "not 16" in err
    assert cli(*command, "--out", path)[0] == 0
    shipped, refined = (limitx.hint(game, draw, depth=1, network=n).value for n in (None, path))
    assert refined == pytest.approx(shipped, rel=0.05)
    assert read_network(path).weights != read_network(shipped_network(name)).weights
    assert read_network(path).command.startswith(read_network(shipped_network(name)).command + "; ")


def test_the_pupil_of_a_refined_network_refines_nothing(tmp_path):
    pupil, teacher = tmp_path / "pupil.lxn", tmp_path / "teacher.lxn"
    limitx.train("easy", teacher, games=2, refine=DATA / "layout-1-easy.lxn")
    limitx.train("easy", pupil, games=2, width=16, rounds=1, teacher=teacher)
    with pytest.raises(limitx.OptionError, match="refines no network"):
        limitx.train("easy", pupil, resume=True, refine=teacher)


@pytest.fixture
def taught(monkeypatch):
    """Whether the teacher played, in each round of games."""
    rounds, advance = [], TileTrainer.advance

    def noting(trainer, teacher):
        rounds.append(teacher is not None)
        return advance(trainer, teacher)

    monkeypatch.setattr(TileTrainer, "advance", noting)
    return rounds


@pytest.mark.parametrize("games", [40, 100])  # one round of play, and two
def test_extending_a_run_does_not_bring_its_teacher_back(tmp_path, taught, games):
    run = {"width": 32, "rounds": 2, "teacher": DATA / "layout-1-easy.lxn"}
    limitx.train("easy", tmp_path / "pupil.lxn", games=games, **run)
    limitx.train("easy", tmp_path / "pupil.lxn", games=300, resume=True, **run)
    assert taught[0] and not any(taught[1:])


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_teacher_plays_for_a_new_network_of_any_shape(cli, tmp_path, name):
    teacher, pupil = read_network(shipped_network(name)), tmp_path / "pupil.lxn"
    command = ["train", "--game", name, "--games", 8, "--width", 32, "--force", "--out", pupil]
    assert cli(*command)[0] == 0
    alone = read_network(pupil)
    status, _, err = cli(*command, "--resume", "--teacher", shipped_network(name))
    assert status == 2 and "has no teacher" in err
    status, _, err = cli(*command, "--teacher", shipped_network(name), "--refine", pupil)
    assert status == 2 and "leave out --teacher or --refine" in err
    assert cli(*command, "--teacher", shipped_network(name))[0] == 0
    taught = read_network(pupil)
    assert (taught.layout, taught.shape) == (alone.layout, alone.shape)
    assert taught.weights != alone.weights
    assert taught.command.startswith(teacher.command + "; ") and "--teacher" in taught.command


def test_the_pupil_plays_the_later_games_itself(tmp_path, taught):
    run = {"width": 32, "rounds": 2, "teacher": DATA / "layout-1-easy.lxn"}
    limitx.train("easy", tmp_path / "pupil.lxn", games=200, **run)
    assert taught == [True, True, False, False]


def test_a_smaller_pupil_is_taught_to_the_end(tmp_path):
    scores = []
    limitx.train(
        "easy",
        tmp_path / "pupil.lxn",
        games=200,
        width=16,
        rounds=1,
        teacher="shipped",
        progress=lambda state: scores.append(state.figures["strength"]),
    )
    assert len(scores) == 4 and min(scores) > 165


@pytest.mark.parametrize(
    "start",
    [
        {"width": 16, "rounds": 1},
        {"refine": DATA / "layout-1-easy.lxn"},
        {"width": 16, "rounds": 1, "teacher": DATA / "layout-1-easy.lxn"},
    ],
)
def test_an_interrupted_run_resumes_to_the_same_network(tmp_path, start):
    run = {"games": 250, "seed": 3, **start}
    whole, split = tmp_path / "whole.lxn", tmp_path / "split.lxn"
    limitx.train("easy", whole, **run)
    with pytest.raises(KeyboardInterrupt):
        limitx.train("easy", split, progress=lambda _: signal.raise_signal(signal.SIGINT), **run)
    assert 0 < read_network(split).games < run["games"]
    with pytest.raises(limitx.FileError, match="exists already; resume that run"):
        limitx.train("easy", split, **run)
    with pytest.raises(limitx.OptionError, match="seed 3, not 4"):
        limitx.train("easy", split, resume=True, seed=4)
    limitx.train("easy", split, resume=True)
    assert split.read_bytes() == whole.read_bytes()


@pytest.mark.parametrize(
    ("name", "shape", "games"),
    [("easy", {"width": 16, "rounds": 1}, 265), ("levelx", {"width": 32}, 256)],
)
def test_extending_a_run_raises_its_rate_no_faster_than_its_start_did(
    tmp_path, monkeypatch, name, shape, games
):
    rates = [0]
    monkeypatch.setattr(
        Adam, "step", lambda self, weights, gradient, rate: rates.append(np.min(rate))
    )
    limitx.train(name, tmp_path / "mine.lxn", games=games, **shape)
    first_steps = len(rates)
    limitx.train(name, tmp_path / "mine.lxn", games=2 * games, resume=True)
    rises = np.diff(rates)
    assert 0 < rises[first_steps - 1 :].max() < 1.05 * rises[: first_steps - 1].max()


@pytest.mark.parametrize("contents", [b"", b"PK\x03\x04 cut short", b"plain text"])
def test_a_damaged_checkpoint_is_refused(tmp_path, contents):
    (tmp_path / "mine.lxn.checkpoint").write_bytes(contents)
    with pytest.raises(limitx.FileError, match="damaged"):
        limitx.train("easy", tmp_path / "mine.lxn", resume=True)


def test_training_refuses_bad_settings_before_it_starts(tmp_path):
    with pytest.raises(limitx.OptionError, match="width"):
        limitx.train("easy", tmp_path / "mine.lxn", width=7)
    with pytest.raises(limitx.FileError, match="cannot write"):
        limitx.train("easy", tmp_path / "missing" / "mine.lxn")


def test_training_does_not_overwrite_a_file_unasked(cli, tmp_path):
    path = tmp_path / "precious.json"
    path.write_text("{}")
    status, _, err = cli("train", "--game", "easy", "--games", 1, "--out", path)
    assert (status, path.read_text()) == (2, "{}") and "--force" in err
