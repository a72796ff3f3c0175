"""Puzzles from a seed, and drills from a player's mistakes."""

import json
from datetime import UTC, datetime

import pytest

import limitx
from learners import played_by


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_search_of_its_own_confirms_each_answer(cli, name):
    count = 3 if name == "easy" else 1
    lines = cli("puzzles", "--game", name, "--count", count, "--seed", 7).out.splitlines()
    assert len(set(lines)) == count
    for puzzle in map(json.loads, lines):
        hint = limitx.hint(limitx.from_dict(puzzle["position"]), puzzle["draw"], depth=3)
        assert hint.best in puzzle["answers"] and puzzle["theme"]
        assert not limitx.verdict(hint, puzzle["tempting"]).is_right


def test_a_puzzle_depends_on_its_seed_and_number_alone():
    _, second = limitx.puzzles("easy", 2, seed=3, difficulty=2)
    (again,) = limitx.puzzles("easy", seed=3, first=1, difficulty=2, threads=1)
    assert again.to_dict() == second.to_dict() and again.difficulty == 2
    assert again.hint.best in again.reason()


def test_a_harder_puzzle_has_a_narrower_gap():
    easy, hard = (next(limitx.puzzles("easy", difficulty=level)) for level in (1, 5))
    assert easy.hint.moves[len(easy.answers)].loss > hard.hint.moves[len(hard.answers)].loss


@pytest.mark.parametrize("wish", [{"difficulty": 6}, {"theme": "Castling"}, {"lesson": 9}])
def test_a_wish_that_cannot_be_met_is_refused(wish):
    with pytest.raises(limitx.OptionError):
        limitx.puzzles("easy", **wish)


def test_a_drill_asks_at_each_mistake_and_takes_any_move_as_good(spawn, tmp_path):
    game = played_by("level:2", "easy", 4)
    limitx.save(game, tmp_path / "mine.json")
    first, second, *_ = limitx.drills(limitx.review(game, depth=2))
    assert (first.draw, first.tempting) in game.history
    typed = f"Z9\n{first.answers[-1]}\n{second.tempting}\nquit\n".encode()
    out, err = spawn("drill", tmp_path / "mine.json").communicate(typed)
    assert out.decode().endswith("1 of 2 right.\n") and b"no cell" in err
    assert b"best" not in out.partition(b"show or quit")[0]


def test_a_drill_comes_back_later_each_time_that_it_is_right():
    def wait_after(card, right, now):
        card = limitx.schedule(json.loads(json.dumps(card)), right, now)
        due = datetime.fromisoformat(card["due"])
        return card, due, (due - now).days

    card, now, waits = None, datetime(2027, 1, 4, tzinfo=UTC), []
    for _ in range(3):
        card, now, days = wait_after(card, True, now)
        waits.append(days)
    assert 1 <= waits[0] < waits[1] < waits[2] > wait_after(card, False, now)[2]
