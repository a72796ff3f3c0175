"""Which families the programs know. Each is imported when it is first used."""

from collections.abc import Callable
from typing import Any

import limitx
from limitx_cli.families.family import Family


def _tiles(game: limitx.Game) -> Family[Any]:
    if isinstance(game, limitx.TileGame):  # asking for limitx.TableGame would load it
        from limitx_cli.families.tiles.family import TileFamily

        return TileFamily()
    from limitx_cli.families.tiles.table.family import TableFamily

    return TableFamily()


def _levelx(_: limitx.Game) -> Family[Any]:
    from limitx_cli.families.levelx.family import LevelXFamily

    return LevelXFamily()


_FAMILIES: dict[str, Callable[[limitx.Game], Family[Any]]] = {"tiles": _tiles, "levelx": _levelx}


def family_of(game: limitx.Game) -> Family[Any]:
    """A family that is not registered gets the plain defaults."""
    registered = _FAMILIES.get(game.family)
    return registered(game) if registered else Family()
