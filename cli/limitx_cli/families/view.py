"""How a game looks in a terminal. The defaults show only what every game has."""

from typing import Generic, TypeVar

import limitx
from limitx_cli.console import output

_Game = TypeVar("_Game", bound=limitx.Game)


class View(Generic[_Game]):
    """Lines are at most `output.WIDTH` wide. They may be styled, but must say all without it."""

    draw_name = "draw"

    def position(self, game: _Game, hint: limitx.Hint | None = None) -> list[str]:
        """The board and how things stand, with the draw and the best move of `hint` marked."""
        mover = f"{output.name_text(game.names[game.mover])} to move."
        return [f"Moves so far: {len(game.history)}. {'Game over.' if game.finished else mover}"]

    def question(self, game: _Game, draw: str) -> list[str]:
        """The position and the draw, with nothing that tells the answer."""
        return [*self.position(game), f"The {self.draw_name} is {draw}."]

    def score(self, game: _Game) -> list[str]:
        """The score with its parts; shown below the position."""
        totals = zip(game.names, game.score().totals, strict=True)
        return output.table([[output.name_text(name), str(total)] for name, total in totals], "<>")

    def history(self, game: _Game) -> list[str]:
        """Each move with the number by which it is amended and, with several seats, who made it."""
        rows, before = [], game.start
        for number, turn in enumerate(game.history, 1):
            who = game.names[before.mover] if game.seats > 1 else ""
            rows.append([str(number), *turn, output.name_text(who)])
            before = before.play(*turn)
        return output.table(rows, "><<<")

    def move_prompt(self, game: _Game, draw: str) -> str:
        return f"move for {draw}"
