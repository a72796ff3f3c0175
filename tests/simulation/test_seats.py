"""Who sits where in Level X, and with which network."""

import json

import pytest

import limitx
from batches import weaker_network
from limitx._simulation import series as _series


def test_a_position_keeps_its_seats():
    ahead = {"chips": {"10": 5, "9": 6, "8": 6}}
    game = limitx.from_dict({"game": "levelx", "players": [ahead, {}]})
    run = limitx.simulate(game, games=40, depth=1)
    assert run.mean == pytest.approx(limitx.evaluate(game, depth=1).value, abs=0.03)
    assert [seat.mean for seat in run.by_seat] == [player.mean for player in run.players]


@pytest.mark.parametrize(
    "start",
    [
        limitx.new("levelx").play("5566", "5,6"),
        limitx.new("levelx", players=["Red", "Blue"]),
        limitx.from_dict({"game": "levelx", "to_move": 2}),
    ],
    ids=["moved", "named", "second"],
)
def test_only_the_plain_beginning_rotates(start, tmp_path):
    run = limitx.simulate(start, players="engine:1 random", games=6, out=tmp_path / "games")
    games = list(map(limitx.loads, (tmp_path / "games").read_text().splitlines()))
    assert [game.score().shares[0] for game in games] == run.values.tolist() == [1] * 6
    names = ("Red", "Blue") if start.names[0] == "Red" else ("engine:1", "random")
    assert {(game.names, game.start.rows, game.start.mover) for game in games} == {
        (names, start.start.rows, start.start.mover)
    }


def test_the_beginning_is_the_same_by_name_and_as_a_game():
    runs = (limitx.simulate(game, games=9, depth=1) for game in ("levelx", limitx.new("levelx")))
    assert next(runs).to_dict()["players"] == next(runs).to_dict()["players"]


def test_the_games_say_who_sat_where_and_the_report_how_each_seat_did(cli, tmp_path):
    command = ["simulate", "--game", "levelx", "--players", "engine,greedy,engine", "--depth", 1]
    command += ["--games", 8, "--first", 1, "--out", tmp_path / "games"]
    report, lines = cli(*command, "--json").json, (tmp_path / "games").read_text().splitlines()
    assert {json.loads(line)["format"] for line in lines} == {1}
    scores = [limitx.loads(line).score() for line in lines]
    assert [player.name for player in scores[0].players] == ["greedy", "engine:1 C", "engine:1 A"]
    for name, player in zip(["engine:1 A", "greedy", "engine:1 C"], report["players"], strict=True):
        totals = [each.total for score in scores for each in score.players if each.name == name]
        assert player["parts"]["points"] == sum(totals) / 8
    shown = [line.split()[:3] for line in cli(*command).out.splitlines()]
    for seat, result in enumerate(report["by_seat"]):
        assert result["mean"] == pytest.approx(sum(score.shares[seat] for score in scores) / 8)
        assert result["parts"]["points"] == sum(score.totals[seat] for score in scores) / 8
        assert ["seat", str(seat + 1), f"{result['mean']:.1%}"] in shown


@pytest.mark.parametrize("slow_seconds", [60, 0], ids=["threads", "processes"])
def test_only_the_first_player_gets_the_other_network(tmp_path, monkeypatch, slow_seconds):
    monkeypatch.setattr(_series, "_SLOW_GAME_SECONDS", slow_seconds)
    network = weaker_network("levelx", tmp_path / "own.lxn")
    options = {"games": 5, "depth": 1, "threads": 2}
    trial = limitx.compare("levelx", {"network": network}, **options)
    alike = limitx.simulate("levelx", network=network, **options)
    points = []
    for number in range(5):
        game, seat = limitx.new("levelx"), -number % 2
        rolls = rolls_of(number, tmp_path / "rolls")
        while not game.finished:
            roll, own = next(rolls), network if game.mover == seat else None
            game = game.play(roll, limitx.hint(game, roll, depth=1, network=own).best)
        points.append(game.score().totals[seat])
    base, versus, both = (
        run.players[0].parts["points"].tolist() for run in (trial.base, trial.versus, alike)
    )
    assert base != versus == points != both


def rolls_of(number, path):
    """Random players take far longer than engines, and get the same dice."""
    limitx.simulate("levelx", players="random random", games=1, first=number, out=path, force=True)
    return (turn.draw for turn in limitx.load(path).history)
