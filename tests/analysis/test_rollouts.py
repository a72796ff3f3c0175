import json

import numpy as np
import pytest

import limitx
from positions import self_play


def hint_with(name, turns_left, seed=1):
    return limitx.hint(*self_play(name, seed)[-turns_left], depth=1)


def replayed(game, games, seed, path):
    """The finished games themselves, to count from without the rollouts' arithmetic."""
    limitx.simulate(game, games=games, seed=seed, depth=1, out=path, force=True)
    return [limitx.loads(line) for line in path.read_text().splitlines()]


def test_every_figure_is_that_of_the_games_played_on_common_deals(tmp_path):
    hint = hint_with("limit", 12)
    target = round(hint.value)
    rolled = limitx.rollouts(hint, 40, top=3, target=target, seed=4)
    assert [move.move for move in rolled.moves] == [entry.move for entry in hint.moves[:3]]
    deals = set()
    for move in rolled.moves:
        games = replayed(hint.game.play(hint.draw, move.move), 40, 4, tmp_path / "games")
        deals.add(tuple(turn.draw for game in games for turn in game.history))
        totals = np.array([game.score().total for game in games])
        assert (move.values == totals).all()
        assert (move.value.mean, move.sd) == pytest.approx((totals.mean(), totals.std(ddof=1)))
        assert move.target_reached.mean == (totals >= target).mean()
        assert move.scrapyard_missed.mean == np.mean([game.score().scrapyard < 0 for game in games])
        gaps = rolled.moves[0].values - totals
        margin = 1.96 * gaps.std(ddof=1) / 40**0.5
        assert move.gap.ci95 == pytest.approx(
            (gaps.mean() - margin, gaps.mean() + margin), abs=0.01
        )
    assert len(deals) == 1


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_level_x_counts_the_wins_of_the_seat_that_moved(seats, tmp_path):
    game = limitx.new("levelx", players=seats).play("5566", "5,5,6,6")
    hint = limitx.hint(game, "1134", depth=1)
    (move,) = limitx.rollouts(hint, 30, top=1, target=100).moves
    scores = [g.score() for g in replayed(game.play(hint.draw, hint.best), 30, 0, tmp_path / "g")]
    assert list(move.values) == [score.shares[1] for score in scores]
    assert move.target_reached.mean == np.mean([score.totals[1] >= 100 for score in scores])
    assert 0 <= move.value.ci95[0] < move.value.mean < move.value.ci95[1] <= 1
    assert move.scrapyard_missed is None


def test_rollouts_agree_with_exact_values_and_luck_narrows_them():
    hint = limitx.hint(*self_play("easy", 1)[-4], exact=True)
    plain, adjusted = (limitx.rollouts(hint, 400, depth=3, luck=luck) for luck in (False, True))
    for entry, *moves in zip(hint.moves, plain.moves, adjusted.moves, strict=True):
        for move in moves:
            low, high = move.value.ci95
            assert move.value.mean == pytest.approx(entry.value, abs=high - low + 1e-6)
        assert moves[0].sd == moves[1].sd
    widths = [sum(np.ptp(move.value.ci95) for move in run.moves) for run in (plain, adjusted)]
    assert widths[1] < widths[0] / 2


def test_what_never_happened_is_not_called_impossible():
    (move,) = limitx.rollouts(hint_with("easy", 3), 100, top=1, target=400).moves
    assert move.target_reached.mean == 0
    assert move.target_reached.ci95 == pytest.approx((0, 0.037), abs=1e-3)


@pytest.mark.parametrize("name", limitx.GAMES)
@pytest.mark.parametrize("games", [1, 20])
@pytest.mark.parametrize("turns_left", [1, 9])
def test_the_command_adds_rollouts_to_the_same_hint(name, games, turns_left, cli, tmp_path):
    hint = hint_with(name, turns_left)
    limitx.save(hint.game, tmp_path / "game.json")
    asked = ["hint", tmp_path / "game.json", hint.draw, "--depth", 1, "--top", 2, "--luck"]
    asked += ["--rollouts", games, "--target", 150]
    one, two = (cli(*asked, "--json", "--threads", threads).json for threads in (1, 2))
    assert one["moves"] == json.loads(json.dumps(hint.to_dict(2)["moves"]))
    assert one["rollouts"]["moves"] == two["rollouts"]["moves"]
    if turns_left == 1:
        assert one["rollouts"]["moves"][0]["mean"] == hint.value
    text = cli(*asked).out
    assert "150+ points" in text and ("yard missed" in text) == (name == "limit")
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    "flags",
    [
        "1-2-3 --target 500",
        "--rollouts 10",
        "1-2-3 --rollouts 0",
        "1-2-3 --rollouts 99999999999",
        "1-2-3 --rollouts 5 --seed -1",
        "1-2-3 --rollouts 5 --rollout-depth 0",
    ],
)
def test_flags_that_make_no_sense_are_refused(flags, cli, tmp_path):
    (tmp_path / "game.json").write_text("{}")
    done = cli("hint", tmp_path / "game.json", "--depth", 1, *flags.split())
    assert (done.status, done.out) == (2, "")
