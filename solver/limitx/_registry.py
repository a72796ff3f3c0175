"""Which games exist, and where their code is. A family is imported when it is first used."""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from limitx._errors import NotationError, quoted

if TYPE_CHECKING:
    from limitx._game import Game

# Each game's package, and the name of its Game class in that package's module `game`.
_FAMILIES = {
    "limit": ("limitx._tiles", "TileGame"),
    "easy": ("limitx._tiles", "TileGame"),
    "levelx": ("limitx._levelx", "LevelXGame"),
}

GAMES: tuple[str, ...] = tuple(_FAMILIES)
DEFAULT_GAME = "limit"


def game_name(name: object) -> str:
    """The registered spelling of a game's name."""
    spelling = name.lower().replace(" ", "") if isinstance(name, str) else None
    if spelling is None or spelling not in _FAMILIES:
        raise NotationError(f"there is no game {quoted(name)}; the games are {', '.join(GAMES)}")
    return spelling


def family_module(game: str, module: str) -> ModuleType:
    return import_module(f"{_FAMILIES[game][0]}.{module}")


@cache
def game_class(game: str) -> "type[Game]":
    found: type[Game] = getattr(family_module(game, "game"), _FAMILIES[game][1])
    return found
