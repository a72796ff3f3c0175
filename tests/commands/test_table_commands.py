import io
import json

import pytest

import limitx
from limitx_cli.console import output
from positions import table_near_end


@pytest.fixture
def path(cli, tmp_path):
    path = tmp_path / "table.json"
    assert cli("new", path, "--game", "easy", "--players", "Red,Blue").status == 0
    return path


@pytest.fixture
def play(cli, path, monkeypatch):
    def run(entries, *flags):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{entry}\n" for entry in entries)))
        return cli("play", path, "--depth", 1, *flags)

    return run


def moves_in(path):
    return json.loads(path.read_text())["moves"]


def test_seats_place_one_by_one_or_together(cli, path):
    placed = cli("move", path, "1-2-3", "B2", "--player", "blue", "--json").json
    assert placed == {"draw": "1-2-3", "move": "B2", "player": 2, "waiting": [1], "finished": False}
    assert moves_in(path) == [["1-2-3", [None, "B2"]]]
    assert "'Red') has yet to place 1-2-3" in cli("move", path, "9-7-8", "A1").err
    assert "Red played 1-2-3: A1" in cli("move", path, "A1").out
    assert cli("move", path, 9, 7, 8, "C1", "C2", "--json").json["waiting"] == []
    assert moves_in(path) == [["1-2-3", ["A1", "B2"]], ["9-7-8", ["C1", "C2"]]]


def test_a_move_that_is_left_out_is_that_seats_best(cli, path):
    table, draw = table_near_end("easy", 2, 4)
    limitx.save(table, path)
    for player in "Blue", "Red":
        best = cli("hint", path, draw, "--player", player, "--json").json["best"]
        assert cli("move", path, draw, "--player", player, "--json").json["move"] == best


def test_undo_and_amend_reach_one_seat(cli, path):
    limitx.save(limitx.load(path).play("123", "A1,B2").play("978", "C1,C2"), path)
    assert "--player" in cli("amend", path, 1, "A2").err
    assert cli("amend", path, 1, "A2", "--player", "Blue", "--json").json["move"] == "A1,A2"
    assert cli("amend", path, 1, "1-2-4").status == cli("amend", path, 2, "D1 D2").status == 0
    assert " ".join(cli("amend", path).out.split()) == "Red Blue 1 1-2-4 A1 A2 2 9-7-8 D1 D2"
    undone = cli("undo", path, "--player", 1, "--json").json
    assert undone == {"draw": "9-7-8", "move": "D1", "player": 1}
    assert "Took back 9-7-8: D2 (Blue)" in cli("undo", path).out
    assert moves_in(path) == [["1-2-4", ["A1", "A2"]]]


def test_the_score_names_the_winner(cli, path):
    table, _ = table_near_end("easy", 3, 0)
    limitx.save(table, path)
    totals = [board.score().total for board in table.boards]
    winner = table.names[totals.index(max(totals))]
    answer = cli("score", path, "--json").json
    assert ([each["total"] for each in answer["players"]], answer["winners"]) == (totals, [winner])
    assert f"Game over: {winner} wins." in cli("score", path).out


def test_values_are_written_by_the_aim(cli, path):
    table, draw = table_near_end("easy", 2, 3)
    limitx.save(table, path)
    for aim, heading in ("win", "to win"), (150, "to reach 150"), ("score", "expected"):
        for command in ("hint", path, draw, "--rollouts", 2), ("review", path):
            out = cli(*command, "--aim", aim, "--depth", 1).out
            assert (heading in out, "%" in out.replace("95%", "")) == (True, aim != "score")


def test_six_long_names_fit_and_cannot_steer_the_terminal(cli, path):
    names = [f"\x1b[31m{number}" + "\u6f22" * 50 for number in range(6)]
    game = limitx.new("limit", names).play("12-11-10", "A1 A2 A3 A4 B1 S1").play("123", "D4")
    limitx.save(game, path)
    hint, review = ["hint", "--depth", 1], ["review", "--depth", 1, "--aim", "score"]
    for command in ["score"], ["amend"], hint, review, ["undo"]:
        done = cli(command[0], path, *command[1:])
        assert (done.status, "\x1b" in done.out) == (0, False)
        assert max(map(output.visible_length, done.out.splitlines())) <= output.WIDTH


def test_play_asks_each_seat_and_can_go_back_and_forth(play, path):
    done = play(["123", "A1", "978", "B2", "undo", "undo", "redo", "redo", "978 C1,C2"])
    assert "Blue, move for 1-2-3" in done.out
    assert done.err == "error: player 2 ('Blue') has yet to place 1-2-3\n"
    assert moves_in(path) == [["1-2-3", ["A1", "B2"]], ["9-7-8", ["C1", "C2"]]]


def test_play_gives_hints_to_the_player_alone(play, path):
    out = play(["123", "B2", "A1"], "--player", "Blue").out
    assert (out.count("Best for"), "--player Blue" in out) == (1, True)
    assert moves_in(path) == [["1-2-3", ["A1", "B2"]]]


def test_in_practice_the_engine_has_the_other_seats(play, path):
    done = play(["A1", "A2", "undo", "A3"], "--seed", 4, "--player", 2)
    game = limitx.load(path)
    assert (done.err, game.pending) == ("", None)
    assert [turn.move for turn in game.boards[1].history] == ["A1", "A3"]
    assert done.out.count("Red played") == 3


def test_the_engines_of_a_practice_build_different_boards(play, path):
    limitx.save(limitx.new("easy", 6), path)
    play(["A1"], "--seed", 4)
    engines = limitx.load(path).boards[1:]
    assert len({round(limitx.evaluate(board, depth=1).value, 3) for board in engines}) == 5
