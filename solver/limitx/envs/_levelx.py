"""Level X for PettingZoo."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from limitx._base.errors import RuleError, whole_number
from limitx._families.levelx import _core
from limitx._families.levelx.game import PATIENT_ROUNDS, LevelXGame
from limitx._families.levelx.notation import MOVE_NAMES, ROLL_NAMES, parse_roll
from limitx._model.gamefile import new
from limitx.envs._pictures import MODES, checked_mode, rendered
from limitx.envs._starts import start_in

_FACES = range(1, 7)


def levelx_observation(
    game: LevelXGame, draw: str | None, seat: int
) -> dict[str, NDArray[np.int8]]:
    board, mask = game._position.board, np.zeros(len(MOVE_NAMES), np.int8)
    if draw and seat == game.mover:
        mask[board.moves(parse_roll(draw))] = 1
    dice = _core.ROLLS[parse_roll(draw)] if draw else ()
    features = [*map(dice.count, _FACES), *board.stacks, len(board.bonuses_left), seat]
    for each in board.seats[seat:] + board.seats[:seat]:
        features += [*each.fields, *each.chips, sum(each.bonuses)]
    return {"observation": np.array(features, np.int8), "action_mask": mask}


class LevelXEnv(AECEnv):  # type: ignore[misc]
    """The only reward is each agent's share of the win, at the end."""

    metadata = {  # noqa: RUF012 - PettingZoo declares it
        "name": "limitx_levelx_v0",
        "render_modes": MODES,
        "render_fps": 1,
        "is_parallelizable": False,
    }

    moves = tuple(MOVE_NAMES)

    def __init__(self, players: int, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = checked_mode(render_mode)
        game = new("levelx", whole_number("players", players, _core.MIN_PLAYERS, _core.MAX_PLAYERS))
        assert isinstance(game, LevelXGame)
        self.game = self._opening = game
        self.draw: str | None = None
        self.possible_agents = [f"player_{seat}" for seat in range(game.seats)]
        self.np_random = seeding.np_random()[0]
        self._passes = 0
        self.action_spaces = {
            agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents
        }
        shape, highest = self.observe("player_0")["observation"].shape, sum(_core.BONUSES)
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highest, shape, np.int8),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Space[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        start = start_in(options, self._opening)
        if seed is not None:
            self.np_random = seeding.np_random(seed)[0]
        self.game, self._passes = start, 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin_turn()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        return levelx_observation(self.game, self.draw, self.possible_agents.index(agent))

    def step(self, action: int | None) -> None:
        if self.draw is None:
            self._was_dead_step(action)
            return
        code = whole_number("an action", action, 0, len(self.moves) - 1)
        try:
            self.game = self.game.play(self.draw, self.moves[code])
        except RuleError as error:
            raise error._at(f"action {code} is masked") from None
        self._passes = 0 if _core.MOVES[code] else self._passes + 1
        self._begin_turn()

    def render(self) -> Any:
        return rendered(self.game, self.draw, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _begin_turn(self) -> None:
        self.agent_selection = self.possible_agents[self.game.mover]
        if self.game.finished or self._passes == PATIENT_ROUNDS * self.game.seats:
            self.draw = None
            self.rewards = dict(zip(self.agents, self.game.score().shares, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.draw = ROLL_NAMES[self.np_random.choice(len(ROLL_NAMES), p=_core.CHANCES)]
        if self.render_mode == "human":
            self.render()
