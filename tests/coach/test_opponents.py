"""The levels, and the player who keeps to the rules of thumb."""

from itertools import pairwise

import pytest

import limitx
from learners import played_by
from positions import self_play


def mean_of(name, player, games):
    players = [player] + ["engine:1"] * (name == "levelx")
    run = limitx.simulate(name, games=games, seed=31, players=players, luck=True, threads=1)
    return run.player.luck_adjusted.mean


def test_the_levels_of_easy_rise_in_small_steps():
    games = [200, 200, 200, 40, 40, 40, 40, 8]  # the weakest levels' scores vary the most
    means = [mean_of("easy", f"level:{level}", count) for level, count in enumerate(games, 1)]
    assert means[0] <= 135 and means[-1] >= 167
    assert all(0 < high - low <= 16 for low, high in pairwise(means))  # 14, and the noise


@pytest.mark.parametrize(("name", "games"), [("limit", 3), ("levelx", 12)])
def test_the_other_games_have_a_ladder_too(name, games):
    low, middle, high = (mean_of(name, f"level:{level}", games) for level in (1, 4, 7))
    assert low < middle < high


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_seed_gives_the_same_game_again(name):
    assert played_by("level:3", name, 1) == played_by("level:3", name, 1)
    game, draw = self_play(name, 1)[2]
    assert len({limitx.opponent_move(game, draw, "level:1", seed) for seed in range(40)}) > 1


def test_close_moves_are_confused_more_often_than_far_ones():
    errors = {True: [], False: []}
    for game, draw in (turn for seed in range(8) for turn in self_play("easy", seed)[:-1]):
        hint = limitx.hint(game, draw, depth=1)
        errors[hint.moves[1].loss < 3].append(limitx.opponent_move(game, draw, 3) != hint.best)
    close, far = (sum(errors[key]) / len(errors[key]) for key in (True, False))
    assert close > 1.5 * far


@pytest.mark.parametrize("name", limitx.GAMES)
def test_seven_rules_of_thumb_at_most_beat_the_second_level(name):
    assert 1 <= len(limitx.rules_of_thumb(name)) <= 7
    games = 6 if name == "limit" else 40
    assert mean_of(name, "thumb", games) > mean_of(name, "level:2", games)


def test_an_unknown_opponent_is_refused(cli):
    failed = cli("simulate", "--game", "easy", "--players", "level:9", "--games", 1)
    assert failed.status == 2 and "level:1 to level:8" in failed.err
