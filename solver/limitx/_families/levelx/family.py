"""Where each part of Level X is. It has one set of rules, which are in its core."""

from collections.abc import Mapping
from typing import Any

from limitx._model.family import Family
from limitx._model.game import Game
from limitx._model.rules import Rules


class LevelX(Family):
    games = (Rules("levelx", "Level X"),)

    def game_class(self, data: Mapping[str, Any]) -> type[Game]:
        from limitx._families.levelx.game import LevelXGame

        return LevelXGame

    def engine(self) -> type[Any]:
        from limitx._families.levelx.search.engine import LevelXEngine

        return LevelXEngine

    def referee(self) -> type[Any]:
        from limitx._families.levelx.search.referee import LevelXReferee

        return LevelXReferee

    def forecast(self) -> type[Any]:
        from limitx._families.levelx.analysis.forecast import LevelXForecast

        return LevelXForecast

    def habits(self) -> type[Any]:
        from limitx._families.levelx.analysis.habits import LevelXHabits

        return LevelXHabits

    def mentor(self) -> type[Any]:
        from limitx._families.levelx.coach.mentor import LevelXMentor

        return LevelXMentor

    def trainer(self) -> type[Any]:
        from limitx._families.levelx.training.trainer import LevelXTrainer

        return LevelXTrainer
