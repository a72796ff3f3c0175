"""A game as the page sees and edits it. The page holds no rule of its own, so this says all."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

import limitx
from limitx._render.colours import SEAT_COLOURS

_Game = TypeVar("_Game", bound=limitx.Game)

Json = dict[str, Any]


class Page(ABC, Generic[_Game]):
    def describe(self, game: _Game, draw: str | None) -> Json:
        return {
            "file": limitx.dumps(game),
            "name": game.name,
            "family": game.family,
            "finished": game.finished,
            "mover": game.mover,
            "history": game.history,
            "draw": draw,
            "seat_colours": SEAT_COLOURS,
            **self.details(game, draw),
            **self.seating(game),
        }

    @abstractmethod
    def details(self, game: _Game, draw: str | None) -> Json:
        """What the family's own script draws."""

    def seating(self, game: _Game) -> Json:
        """What stays in sight around the mover's board, even while that is being mended."""
        return {}

    def opened_by(self, game: _Game, player: str | None) -> _Game:
        """Whose board is on show is not in the file, so each request says it."""
        return game

    def draw_in_hand(self, game: _Game, draw: str | None, *, practising: bool) -> str | None:
        """What the seat on show has to play, when `draw` is the latest."""
        return draw

    def with_rivals_to_play(self, game: _Game, draw: str) -> _Game | None:
        """If rivals play `draw` too, the position with it drawn, which gives every seat's value."""
        return None

    def take_back(self, game: _Game, player: str | None) -> tuple[_Game, str]:
        """The game before one move, and the draw that is then in hand again."""
        return game.undo(), game.history[-1].draw

    def lift(self, board: limitx.Game, cell: str) -> tuple[limitx.Game, str]:
        """The position without what lies on `cell`, and the draw that lay there."""
        raise limitx.RuleError("there is no tile to lift on that cell")

    def while_mending(self, board: limitx.Game, before: limitx.Game) -> limitx.Game:
        """What is on show of `board` while the move that followed `before` is chosen anew."""
        return before

    def mended(
        self, game: _Game, target: str, before: limitx.Game, turn: limitx.Turn
    ) -> limitx.Game:
        """With `turn`, made from `before`, in place of `target`: a move's number, or a cell."""
        return game.amend(int(target), *turn)

    @abstractmethod
    def set_up(self, game: _Game) -> Json:
        """The keys of a game file that starts from this position."""

    def steps(self, game: _Game, draw: str, move: str) -> list[tuple[int, int]]:
        """The row and the field that a move takes each piece to."""
        return []

    def explained_boards(self, why: "limitx.Why") -> list[Json]:
        """For each explained move, the position after it with chances to draw on it."""
        return []
