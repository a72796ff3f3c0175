import copy
import re
import runpy
from functools import partial

import numpy as np
import pytest

import limitx
from positions import EXAMPLES, self_play

gymnasium = pytest.importorskip("gymnasium")
envs = pytest.importorskip("limitx.envs")
zoo_checks = pytest.importorskip("pettingzoo.test")

tile_games = pytest.mark.parametrize("name", ["easy", "limit"])


def make(name, **options):
    return gymnasium.make(f"limitx/{name.title()}-v0", **options)


@tile_games
@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts(name):
    from gymnasium.utils.env_checker import check_env

    check_env(make(name).unwrapped)


@tile_games
def test_the_engine_scores_in_an_environment_what_it_does_in_a_simulation(name):
    env = make(name)
    inner, totals = env.unwrapped, []
    for seed in 5, None, None:
        (seen, info), total, over = env.reset(seed=seed), 0, False
        while not over:
            game, draw = inner.game, inner.draw
            assert [inner.moves[i] for i in np.flatnonzero(info["action_mask"])] == game.moves(draw)
            tiles = [*map(game.board.get, inner.moves), game.tile(draw)]
            assert seen.tolist() == [list(tile.numbers) if tile else [0] * 3 for tile in tiles]
            best = inner.moves.index(limitx.hint(game, draw, depth=1).best)
            seen, reward, over, _, info = env.step(best)
            total += reward
            assert total == inner.game.score().total
        totals.append(total)
    assert totals == limitx.simulate(name, games=3, seed=5, depth=1).values.tolist()


@tile_games
def test_the_vector_is_many_single_environments(name):
    many, one = gymnasium.make_vec(f"limitx/{name.title()}-v0", 7), make(name)
    many.action_space.seed(1)
    many.reset(seed=2)
    for seed in 2, None:
        actions = [many.action_space.sample() for _ in one.unwrapped.moves]
        steps = [many.step(each) for each in actions]
        for board in range(7):
            one.reset(seed=None if board else seed)
            for action, (seen, rewards, ends, _, info) in zip(actions, steps, strict=True):
                alone = one.step(action[board])
                assert seen in many.observation_space and (alone[0] == seen[board]).all()
                assert alone[1:3] == (rewards[board], ends[board])
                assert alone[4]["illegal"] == info["illegal"][board]
        _, rewards, ends, _, info = many.step(actions[0])
        assert info["action_mask"].all() and not rewards.any() and not ends.any()


def test_a_taken_cell_means_the_next_empty_one_and_no_cell_is_an_error():
    env = make("easy", render_mode="ansi")
    env.reset(seed=1)
    assert [env.step(18)[4]["illegal"] for _ in range(2)] == [False, True]
    assert set(env.unwrapped.game.board) == {"E3", "A1"}
    for action in -1, 19, 1.5, "A2", None:
        with pytest.raises(limitx.RuleError, match="action"):
            env.step(action)
    assert "(A2)" in env.render() and "(A1)" not in env.render()


def test_a_copy_goes_its_own_way():
    env = make("limit")
    env.reset(seed=1)
    env.step(3)
    twin = copy.deepcopy(env)
    assert (twin.step(4)[0] == env.step(4)[0]).all()
    twin.step(5)
    assert len(env.unwrapped.game.history) == 2


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.filterwarnings("ignore:Observation")  # advice that does not fit masks in a dictionary
def test_pettingzoo_accepts(players):
    zoo_checks.api_test(envs.levelx(players=players), num_cycles=100)
    zoo_checks.seed_test(lambda: envs.levelx(players=players))
    zoo_checks.render_test(lambda render_mode: envs.levelx(players, render_mode))


def test_level_x_pays_the_shares_of_the_win():
    env, paid = envs.levelx(players=3), []
    env.reset(seed=1)
    with pytest.raises(limitx.RuleError, match="masked"):
        env.step(int(env.last()[0]["action_mask"].argmin()))
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        if over:
            paid.append((agent, reward))
            env.step(None)
            continue
        legal = np.flatnonzero(seen["action_mask"])
        assert [env.moves[action] for action in legal] == env.game.moves(env.draw)
        env.step(legal[-1])
    assert env.game.finished
    assert tuple(reward for _, reward in sorted(paid)) == env.game.score().shares


def test_the_example_learns(capsys):
    path = EXAMPLES / "learner.py"
    runpy.run_path(str(path))
    learner, engine = map(float, re.findall(r"[\d.]+\d", capsys.readouterr().out)[:2])
    assert 120 < learner < engine and len(path.read_text().splitlines()) < 60


@pytest.mark.parametrize("make", [gymnasium.make, partial(gymnasium.make_vec, num_envs=2)])
def test_a_copy_with_its_own_generator_has_its_own_future(make):
    env = make("limitx/Easy-v0")
    first = np.zeros(env.action_space.shape, int)
    env.reset(seed=1)
    seen = env.step(first)[0]
    futures = set()
    for number in range(30):
        twin = copy.deepcopy(env)
        twin.np_random = np.random.default_rng(number)
        observations = [twin.step(first)[0] for _ in range(18)]
        assert (observations[0][..., :2, :] == seen[..., [0, -1], :]).all()
        assert len(np.unique(observations[-1].reshape(-1, 20, 3)[0], axis=0)) == 20
        futures.add(observations[0].tobytes())
    assert len(futures) > 10


def test_a_generator_given_before_the_reset_makes_the_deal():
    def first_draws(seed):
        env = gymnasium.make("limitx/Limit-v0")
        env.np_random = np.random.default_rng(seed)
        return [env.reset()[0].tobytes() for _ in range(3)]

    assert first_draws(1) == first_draws(1) != first_draws(2)


def test_a_reset_may_start_from_a_position():
    start, env = self_play("easy", 1)[-3][0], gymnasium.make("limitx/Easy-v0")
    observation, _ = env.reset(seed=5, options={"game": start})
    total, over = start.score().total, False
    while not over:
        shown = limitx.envs.observation(env.unwrapped.game, env.unwrapped.draw)
        assert (shown == observation).all()
        observation, reward, over, _, _ = env.step(0)
        total += reward
    end = env.unwrapped.game
    assert end.history[:-3] == start.history and end.score().total == total
    assert [[turn.draw for turn in end.history[-3:]]] == limitx.deals(start, games=1, seed=5)
    env.reset()
    assert not env.unwrapped.game.board
    with pytest.raises(limitx.OptionError, match="of easy"):
        env.reset(options={"game": limitx.new("limit")})


def test_so_may_one_of_level_x():
    start, env = self_play("levelx", 1)[9][0], limitx.envs.levelx()
    env.reset(seed=1, options={"game": start})
    assert env.game == start and env.agent_selection == "player_1"
    for key, shown in limitx.envs.observation(start, env.draw).items():
        assert (shown == env.last()[0][key]).all()


def test_each_board_may_have_a_seed():
    many = gymnasium.make_vec("limitx/Easy-v0", 3).reset(seed=[4, 9, 4])[0]
    alone = [gymnasium.make("limitx/Easy-v0").reset(seed=seed)[0] for seed in (4, 9, 4)]
    assert (many == alone).all()


def test_pixels_show_the_board():
    env = gymnasium.make("limitx/Easy-v0", render_mode="rgb_array")
    env.reset(seed=1)
    empty = env.render()
    env.step(0)
    assert (empty.dtype, empty.shape[2], empty.shape) == (np.uint8, 3, env.render().shape)
    assert 0 < (empty != env.render()).mean() < 0.2
