"""Level X takes its turns in the plain way, so only its faces and figures are its own."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import limitx
from limitx_cli.families.family import Family

if TYPE_CHECKING:
    from limitx_cli.families.figures import Facts, Figure
    from limitx_cli.families.page import Page
    from limitx_cli.families.view import View


class LevelXFamily(Family[limitx.LevelXGame]):
    def view(self) -> "View[Any]":
        from limitx_cli.families.levelx.view import LevelXView

        return LevelXView()

    def page(self) -> "Page[Any]":
        from limitx_cli.families.levelx.page import LevelXPage

        return LevelXPage()

    def figures(self, hint: limitx.Hint, move: str, facts: "Facts") -> "Iterable[Figure]":
        from limitx_cli.families.levelx.figures import move_figures

        return move_figures(facts)
