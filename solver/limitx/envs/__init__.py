"""Environments for reinforcement learning. Importing this registers those for Gymnasium.

>>> import gymnasium, limitx.envs
>>> one, many = gymnasium.make("limitx/Easy-v0"), gymnasium.make_vec("limitx/Limit-v0", 4096)
>>> table = limitx.envs.levelx(players=3)
"""

from typing import Any as _Any

from limitx._base.extras import import_extra as _import_extra
from limitx._model.game import Draw as _Draw
from limitx._model.game import Game as _Game

__all__ = ["levelx", "observation"]

for _game in "limit", "easy":
    _import_extra("gymnasium", "envs", "limitx.envs").register(
        f"limitx/{_game.title()}-v0",
        entry_point="limitx.envs._tiles:TileEnv",
        vector_entry_point="limitx.envs._tiles:TileVectorEnv",
        kwargs={"game": _game},
    )


def levelx(players: int = 2, render_mode: str | None = None) -> _Any:
    """Level X as a PettingZoo AEC environment."""
    wrappers = _import_extra("pettingzoo.utils.wrappers", "envs", "limitx.envs.levelx")
    from limitx.envs._levelx import LevelXEnv

    return wrappers.OrderEnforcingWrapper(LevelXEnv(players, render_mode))


def observation(game: _Game, draw: _Draw | None) -> _Any:
    """What the game's environment would show its mover, with `draw` in hand."""
    from limitx._families.levelx.game import LevelXGame
    from limitx._families.tiles.game import TileGame

    held, own = None if draw is None else game.check_draw(draw), game._own_board()
    if isinstance(own, LevelXGame):
        from limitx.envs._levelx import levelx_observation

        return levelx_observation(own, held, own.mover)
    from limitx.envs._tiles import tile_observation

    assert isinstance(own, TileGame)
    return tile_observation(own, held)
