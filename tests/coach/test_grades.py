"""A level from a player's losses, and the habits that set them apart."""

from random import Random

import pytest

import limitx
from learners import played_by
from limitx._analysis.habits import habit_of


def summary_of(player, name="easy", games=30):
    played = [played_by(player, name, 500 + seed) for seed in range(games)]
    return limitx.review_games(played, depth=1, threads=1).to_dict()["players"][0]


@pytest.mark.parametrize("level", [1, 3, 5, 7])
def test_thirty_games_are_graded_within_a_level_and_show_no_habit(level):
    player = summary_of(f"level:{level}")
    low, high = player["level"]["ci95"]
    assert abs(player["level"]["mean"] - level) < 1 and low < player["level"]["mean"] < high
    assert all(stage["level"]["ci95"] for stage in player["stages"].values())
    assert player["habits"] == []


@pytest.mark.parametrize(("name", "games", "blur"), [("easy", 30, 3), ("limit", 6, 5)])
def test_nothing_but_noise_is_no_habit(name, games, blur):
    rng = Random(3)

    def noisy(game, draw):
        moves = limitx.hint(game, draw, depth=1, threads=1).moves
        return max(moves, key=lambda entry: entry.value + rng.gauss(0, blur)).move

    assert summary_of(noisy, name, games)["habits"] == []


@pytest.mark.parametrize(
    ("name", "games", "habit"),
    [
        ("easy", 20, "passes up completing a line"),
        ("easy", 10, "spoils a line when none had to go"),
        ("limit", 5, "uses the ScrapYard too readily"),
    ],
)
def test_a_planted_habit_is_found_with_its_advice_and_examples(name, games, habit):
    def hooked(game, draw):
        best, *others = limitx.hint(game, draw, depth=1, threads=1).moves
        tempting = (each for each in others if 2 < each.loss < 10)
        found = (e.move for e in tempting if habit_of(game, draw, e.move, best.move).name == habit)
        return next(found, best.move)

    (found,) = summary_of(hooked, name, games)["habits"]
    assert found["habit"] == habit and found["definition"] and found["advice"]
    assert len(found["examples"]) == 3 and found["share"] > found["usual_share"]


def test_one_game_says_that_it_is_one(cli, tmp_path):
    game = played_by("level:4", "easy", 1)
    assert limitx.review(game, depth=1).to_dict()["level"]["ci95"] is None
    limitx.save(game, tmp_path / "one.json")
    assert "by this one game" in cli("review", tmp_path / "one.json", "--depth", 1).out


def test_only_first_choices_made_without_a_hint_count():
    def level(note):
        game = limitx.new("easy")
        while not game.finished:
            hint = limitx.hint(game, game.random_draw(2), depth=1)
            game = note(game, hint).play(hint.draw, hint.best)
        return limitx.review(limitx.loads(limitx.dumps(game)), depth=1).grades[0]["level"]

    assert level(lambda game, _: game)["mean"] == 8
    assert level(lambda game, _: game.with_hint_seen()) is None
    tried = level(lambda game, hint: game.with_first_choice(hint.moves[-1].move).with_hint_seen())
    assert tried["mean"] < 1


@pytest.mark.parametrize("given", [[1], {"hinted": 1}, {"hinted": [0]}, {"first": {"x": "A1"}}])
def test_help_that_cannot_be_read_is_refused(given):
    with pytest.raises(limitx.FileError, match="help"):
        limitx.from_dict({"game": "easy", "help": given})
