"""What the programs ask of a family of games. The defaults suit one whose seats take turns."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import limitx

if TYPE_CHECKING:
    from limitx_cli.families.figures import Facts, Figure
    from limitx_cli.families.page import Page
    from limitx_cli.families.view import View

GameT = TypeVar("GameT", bound=limitx.Game)


class Change(NamedTuple):
    """A part of a game that has a history of its own, at two moments."""

    seat: int | None  # whose board it is; None for the whole game
    before: limitx.Game
    after: limitx.Game


class Family(Generic[GameT]):
    """Its two faces are imported on demand: a hint needs no page, and a browser has no click."""

    own_boards = False  # whether all seats play each draw, on a board of their own

    def view(self) -> "View[Any]":
        from limitx_cli.families.view import View

        return View()

    def page(self) -> "Page[Any]":
        raise limitx.OptionError("the page cannot show this game")

    def figures(self, hint: limitx.Hint, move: str, facts: "Facts") -> "Iterable[Figure]":
        """What is worth showing of the games that `limitx.why` played after a move."""
        return ()

    def has_rival_boards(self, game: GameT) -> bool:
        return self.own_boards and game.seats > 1

    def shown_to(self, game: GameT, player: int | str | None) -> GameT:
        """The game with that player's board on show, if each has one."""
        return game.for_player(player) if self.own_boards else game

    def is_turn_of(self, game: GameT, seat: int) -> bool:
        return game.mover == seat

    def engine_move(self, game: GameT, draw: str, depth: int) -> str:
        """The move of an opponent in practice."""
        return limitx.hint(game, draw, depth=depth, threads=1).best

    def undo(self, game: GameT, player: str | None) -> GameT:
        """The game before the last move, which must be that of `player` if one is named."""
        return game.undo().for_player(player)

    def next_turn(self, game: GameT, further: GameT) -> limitx.Turn | None:
        """The mover's turn that leads on towards `further`, if `game` is on the way there."""
        later = further.history[len(game.history) :]
        return later[0] if later and is_on_the_way(game, further) else None

    def changes(self, before: GameT, after: GameT) -> list[Change]:
        return [Change(None, before, after)]

    def amended_move(
        self, before: GameT, turn: limitx.Turn, was: str, *, seat_is_named: bool
    ) -> str:
        """What `Game.amend` takes in place of the move `was`, when `turn` was typed."""
        return turn.move

    def listed_moves(self, lists: Sequence[str]) -> Sequence[str]:
        """The moves in the values of a repeatable flag."""
        return lists


def is_on_the_way(game: limitx.Game, further: limitx.Game) -> bool:
    return game.history == further.history[: len(game.history)]
