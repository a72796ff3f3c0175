"""Where each part of the tile games is."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from limitx._families.tiles.rules import EASY, LIMIT
from limitx._model.family import Family
from limitx._model.game import Game


class Tiles(Family):
    games = (LIMIT, EASY)

    def game_class(self, data: Mapping[str, Any]) -> type[Game]:
        return _one_board() if data.get("players") is None else _table(data)

    def engine(self) -> type[Any]:
        from limitx._families.tiles.search.engine import TileEngine

        return TileEngine

    def referee(self) -> type[Any]:
        from limitx._families.tiles.search.referee import TileReferee

        return TileReferee

    def forecast(self) -> type[Any]:
        from limitx._families.tiles.analysis.forecast import TileForecast

        return TileForecast

    def habits(self) -> type[Any]:
        from limitx._families.tiles.analysis.habits import TileHabits

        return TileHabits

    def mentor(self) -> type[Any]:
        from limitx._families.tiles.coach.mentor import TileMentor

        return TileMentor

    def trainer(self) -> type[Any]:
        from limitx._families.tiles.training.trainer import TileTrainer

        return TileTrainer


@cache
def _one_board() -> type[Game]:
    from limitx._families.tiles.game import TileGame

    return TileGame


def _table(data: Mapping[str, Any]) -> type[Game]:
    from limitx._families.tiles.table.game import TableGame
    from limitx._families.tiles.table.setup import check_is_a_table

    check_is_a_table(data)
    return TableGame
