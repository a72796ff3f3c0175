import csv
import io
import json
import re
import tracemalloc

import numpy as np
import pytest

import limitx
from batches import write_lines
from positions import EXAMPLES

PLAYERS = {"easy": "greedy", "levelx": "greedy random", "limit": "greedy"}


def played(folder, name="easy", games=6, players=None):
    path = folder / f"{name}.jsonl"
    limitx.simulate(name, players=players or PLAYERS[name], games=games, out=path)
    return path, [limitx.loads(line) for line in path.read_text().splitlines()]


def test_the_summary_adds_up_the_single_reviews(tmp_path):
    path, games = played(tmp_path, games=15)
    reviews = [limitx.review(game, depth=1, threads=1) for game in games]
    losses, steps = np.array([each.loss for each in reviews]), []
    summary = limitx.review_games(path, depth=1, threads=2, progress=lambda *s: steps.append(s))
    (player,) = summary.players
    margin = 1.959964 * losses.std(ddof=1) / 15**0.5
    assert player["loss"]["ci95"] == pytest.approx([losses.mean() - margin, losses.mean() + margin])
    assert sum(stage["mean"] for stage in player["stages"].values()) == pytest.approx(losses.mean())
    assert player["level"]["moves"] == 15 * 19
    early = sum(move.loss for each in reviews for move in each.moves[:7]) / 15
    assert player["stages"]["early"]["mean"] == pytest.approx(early)
    periods = [(p["first"], p["last"], pytest.approx(p["mean"])) for p in player["over_time"]]
    assert periods == [(i + 1, min(i + 2, 15), losses[i : i + 2].mean()) for i in range(0, 15, 2)]
    worst = sorted((move.loss for each in reviews for move in each.moves), reverse=True)
    assert [row["loss"] for row in summary.costliest] == worst[:5]
    assert (steps[0], steps[-1]) == ((0, 15), (15, 15))


def test_players_are_followed_by_name_and_games_kept_apart(tmp_path):
    paths = [played(tmp_path, name, 4)[0] for name in ("levelx", "easy")]
    players = limitx.review_games(paths, depth=1, threads=1).players
    found = [(each["game"], each["name"], each["games"]) for each in players]
    assert found == [("levelx", "greedy", 4), ("levelx", "random", 4), ("easy", "greedy", 4)]


@pytest.mark.parametrize(("name", "players"), [*PLAYERS.items(), ("easy", "greedy random")])
def test_each_row_of_csv_is_a_request_with_the_same_answer(cli, tmp_path, name, players):
    path, (game,) = played(tmp_path, name, 1, players)
    text = cli("review", path, "--depth", 1, "--threads", 1, "--csv").out
    rows = list(csv.DictReader(io.StringIO(text)))
    assert len(rows) == len(game.history) * (game.seats if game.family == "tiles" else 1)
    (tmp_path / "moves.csv").write_text(text, newline="")
    answers = limitx.batch(tmp_path / "moves.csv", depth=1, threads=1).to_rows()
    assert [(row["best"], float(row["best_value"])) for row in rows] == [
        (answer["best"], answer["value"]) for answer in answers
    ]
    mistakes = {(move.number, move.seat + 1) for move in limitx.review(game, depth=1).mistakes}
    assert {(int(row["number"]), int(row["player"])) for row in rows if row["habit"]} == mistakes
    if game.seats == 1:
        direct = limitx.review(game, depth=1, threads=1).to_rows()
        assert [{key: str(value) for key, value in row.items()} for row in direct] == [
            {key: value.replace("true", "True").replace("false", "False") for key, value in cells}
            for cells in (list(row.items())[1:] for row in rows)
        ]


@pytest.mark.parametrize(
    ("board", "draw", "move", "habit"),
    [
        ({"C1": "9-7-8", "C2": "9-6-4"}, "1-2-3", "C3", "spoils a line when none had to go"),
        ({"C1": "9-7-8", "C2": "9-6-4"}, "9-2-3", "A3", "starts lines instead of extending"),
    ],
)
def test_habits_name_the_mistake(board, draw, move, habit):
    game = limitx.from_dict({"game": "easy", "board": board}).play(draw, move)
    assert limitx.review(game, depth=1).moves[0].habit == habit


def test_a_bad_game_fails_alone(cli, tmp_path):
    path, _ = played(tmp_path, games=2)
    good = path.read_text().splitlines()
    write_lines(path, [good[0][:50], *good, "", '{"moves": [["1-2-3", "Z9"]]}'])
    status, out, err = cli("review", path, EXAMPLES / "board.json", "--depth", 1, "--json")
    assert status == 1 and "2 of 5 games failed" in err and "line 5: move 1: there is no" in err
    assert [json.loads(out)[key] for key in ("games", "unfinished", "failed")] == [3, 1, 2]
    assert cli("review", path, "missing.json")[:2] == (2, "")


def test_a_pipe_may_hold_one_game_or_many(spawn, tmp_path):
    path, games = played(tmp_path, games=2)
    for text, key in (path.read_text(), "costliest"), (limitx.dumps(games[0]), "mistakes"):
        out, _ = spawn("review", "-", "--depth", 1, "--json").communicate(text.encode("utf-16"))
        assert json.loads(out)[key]


def test_names_stay_text_in_the_terminal_the_page_and_the_csv(cli, tmp_path):
    name = "=<b>\x1b[31m"
    _, games = played(tmp_path, "levelx", 2)
    lines = [json.dumps(game.to_dict() | {"players": [name, "Blue"]}) for game in games]
    path, page = write_lines(tmp_path / "named.jsonl", lines), tmp_path / "page.html"
    out = cli("review", path, "--depth", 1, "--html", page, "--why", "--top", 1).out
    assert "=<b>\\x1b[31m" in out and "Level " in out and "  why    " in out
    assert "=&lt;b&gt;" in page.read_text() and "=<b>" not in page.read_text()
    assert len(re.findall("<svg[^>]*Loss (by stage|over time)", page.read_text())) == 4
    assert '"\'=<b>\\x1b[31m"' in cli("review", path, "--depth", 1, "--csv").out


def test_the_games_are_not_kept_in_memory(tmp_path):
    def peak(games):
        path = write_lines(
            tmp_path / "games.jsonl",
            [
                json.dumps({"game": "easy", "player": f"P{n}", "notes": "x" * 50_000})
                for n in range(games)
            ],
        )
        tracemalloc.start()
        assert limitx.review_games(path, depth=1, threads=1).games == games
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(400) < peak(100) + 5_000_000  # of 15 MB more


def test_a_game_given_again_counts_once(cli, tmp_path):
    path, (game,) = played(tmp_path, games=1)
    limitx.save(game.with_notes("a copy"), copy := tmp_path / "copy.json")
    summary = limitx.review_games([path, copy, game], depth=1, threads=1)
    assert (summary.games, summary.repeated, summary.players[0]["loss"]["ci95"]) == (1, 2, None)
    assert "given before: 1 game" in cli("review", path, copy, "--depth", 1).out


def test_a_name_is_one_player_in_any_case_and_a_game_without_it_is_no_failure(cli, tmp_path):
    _, games = played(tmp_path, "levelx", 4)
    lines = [
        json.dumps(game.to_dict() | {"players": [name, "Blue"], "moves": game.history[:4]})
        for game, name in zip(games, ["Red", "red", "RED", "Green"], strict=True)
    ]
    asked = "review", write_lines(tmp_path / "named.jsonl", lines), "--depth", 1, "--json"
    found = {player["name"]: player["games"] for player in cli(*asked).json["players"]}
    assert found == {"Red": 3, "Blue": 4, "Green": 1}
    alone = cli(*asked, "--player", "red").json
    assert [alone[key] for key in ("games", "skipped", "failed")] == [3, 1, 0]
    assert "no game has a player 'Pink'" in cli(*asked, "--player", "Pink").err


def test_simulated_players_keep_their_names(tmp_path):
    runs = {"one": ["greedy"], "other": ["engine"], "table": ["random", "noisy"]}
    for file, players in runs.items():
        limitx.simulate("easy", players=players, games=1, depth=1, out=tmp_path / file)
    summary = limitx.review_games([tmp_path / file for file in runs], depth=1, aim="score")
    assert [each["name"] for each in summary.players] == ["greedy", "engine:1", "random", "noisy"]


@pytest.mark.parametrize(
    ("started", "order"),
    [
        ({}, [1, 2, 10]),
        ({1: "2026-03-01T10:00+00:00", 2: "2026-03-01T11:00+02:00", 10: "2026-01-01"}, [10, 2, 1]),
        ({1: "2026-03-01T10:00:00Z"}, [2, 10, 1]),
    ],
)
def test_time_runs_by_the_start_or_else_in_natural_order(cli, tmp_path, started, order):
    for number, game in zip((1, 2, 10), played(tmp_path, games=3)[1], strict=True):
        contents = game.to_dict() | {"started": started.get(number)}
        (tmp_path / f"game-{number}.json").write_text(json.dumps(contents))
    asked = "review", *sorted(tmp_path.glob("game-*")), "--depth", 1
    (player,) = cli(*asked, "--json").json["players"]
    files = [[str(tmp_path / f"game-{number}.json")] for number in order]
    assert [period["files"] for period in player["over_time"]] == files
    assert re.findall(r"game-(\d+)\.json$", cli(*asked).out, re.MULTILINE) == list(map(str, order))


@pytest.mark.parametrize("name", limitx.GAMES)
def test_deeper_play_has_no_bad_habits(name, tmp_path):
    games = 20 if name == "easy" else 3  # whose depths seldom disagree
    limitx.simulate(name, games=games, depth=2, out=tmp_path / "games")
    summary = limitx.review_games(tmp_path / "games", depth=1, threads=1)
    assert any(player["loss"]["mean"] for player in summary.players)
    assert not summary.costliest and not any(player["habits"] for player in summary.players)


def test_a_board_without_moves_is_not_rated(cli, tmp_path):
    limitx.save(limitx.new("easy"), path := tmp_path / "game.json")
    shown = cli("review", path, "--depth", 1, "--html", tmp_path / "page.html").out
    assert "no moves" in shown and "perfect" not in shown + (tmp_path / "page.html").read_text()
