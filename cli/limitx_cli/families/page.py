"""A game as the page sees and edits it. The page holds no rule of its own, so this says all.

scripts/page_types.py turns the typed dictionaries, here and in `web`, into the page's types.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypedDict, TypeVar

import limitx
from limitx._render.colours import SEAT_COLOURS
from limitx_cli.families.outcomes import Outcome, outcome_of

_Game = TypeVar("_Game", bound=limitx.Game)


class Seat(TypedDict):
    name: str
    colour: str
    total: int
    match_total: int | None  # only in a match
    has_placed: bool  # the tile that is going round


class ListedMove(TypedDict):
    seat: int
    draw: str
    move: str | None  # None for a tile that the board on show has yet to take


class Practice(TypedDict):
    seed: str  # too long for a number in JavaScript
    opponent: str
    rival: "Position | None"  # the opponent's board, in a game of one board
    is_helped: bool


class Position(TypedDict):
    file: str
    name: str
    family: str
    progress: str
    remarks: list[str]
    finished: bool
    mover: int  # at a table of a tile game, whose board is on show
    seats: list[Seat]
    history: list[ListedMove]
    draw: str | None  # in hand
    pending: str | None
    practice: Practice | None
    outcome: Outcome | None
    board: object  # what the family's own script draws


class Chance(TypedDict):
    """That a line is completed."""

    direction: str
    number: int
    chance: float
    text: str
    empty: list[str]
    at: str  # the cell that bears the text


class ExplainedBoard(TypedDict):
    position: Position
    chances: list[Chance]


class Page(ABC, Generic[_Game]):
    def describe(self, game: _Game, draw: str | None) -> Position:
        score = game.score()
        is_match = bool(game.match) or any(game.carried)
        seats = [
            Seat(
                name=name,
                colour=SEAT_COLOURS[seat],
                total=score.totals[seat],
                match_total=score.match_totals[seat] if is_match else None,
                has_placed=bool(game.pending) and seat not in game.waiting,
            )
            for seat, name in enumerate(game.names)
        ]
        return {
            "file": limitx.dumps(game),
            "name": game.name,
            "family": game.family,
            "progress": "finished" if game.finished else self.progress(game),
            "remarks": game._remarks(),
            "finished": game.finished,
            "mover": game.mover,
            "seats": seats,
            "history": self.history(game),
            "draw": draw,
            "pending": game.pending,
            "practice": None,
            "outcome": outcome_of(game) if game.finished else None,
            "board": self.board(game, draw),
        }

    @abstractmethod
    def board(self, game: _Game, draw: str | None) -> object: ...

    @abstractmethod
    def progress(self, game: _Game) -> str:
        """How far an unfinished game has come, in a few words."""

    def history(self, game: _Game) -> list[ListedMove]:
        first = game.start.mover
        return [
            ListedMove(seat=(first + index) % game.seats, draw=draw, move=move)
            for index, (draw, move) in enumerate(game.history)
        ]

    def opened_by(self, game: _Game, player: str | None) -> _Game:
        """Whose board is on show is not in the file, so each request says it."""
        return game

    def draw_in_hand(self, game: _Game, draw: str | None, *, practising: bool) -> str | None:
        """What the seat on show has to play, when `draw` is the latest."""
        return draw

    def with_rivals_to_play(self, game: _Game, draw: str) -> _Game | None:
        """If rivals play `draw` too, the position with it drawn, which gives every seat's value."""
        return None

    def take_back(self, game: _Game) -> tuple[_Game, str]:
        """The game before one move, and the draw that is then in hand again."""
        return game.undo(), game.history[-1].draw

    def varied(self, before: _Game, turn: limitx.Turn, move: str) -> _Game:
        """After `turn`, had the mover chosen `move`."""
        return before.play(turn.draw, move)

    def mended(self, game: _Game, wish: Mapping[str, str]) -> _Game:
        """With the move of that "number" replaced by a "draw" and a "move"."""
        number = wish.get("number", "")
        if number not in map(str, range(1, len(game.history) + 1)):
            raise limitx.OptionError("the game has no such move")
        return game.amend(int(number), wish.get("draw", ""), wish.get("move", ""))

    def steps(self, game: _Game, draw: str, move: str) -> list[tuple[int, int]]:
        """The row and the field that a move takes each piece to."""
        return []

    def explained_boards(self, why: "limitx.Why") -> list[ExplainedBoard]:
        """For each explained move, the position after it with chances to draw on it."""
        return []
