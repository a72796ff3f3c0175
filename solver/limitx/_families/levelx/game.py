"""A game of Level X."""

from collections.abc import Mapping, Sequence
from typing import Any

from limitx._base.errors import OptionError, RuleError
from limitx._families.levelx import _core, notation
from limitx._families.levelx.notation import MOVE_NAMES, ROLL_NAMES, Grouping
from limitx._families.levelx.score import LevelXScore, Player, Row
from limitx._families.levelx.setup import Table, read_table, write_table
from limitx._model.aims import Aim
from limitx._model.game import Advice, Draw, Effect, Game, Move, Turn
from limitx._model.rules import Rules
from limitx._model.seats import seat_names
from limitx._render.values import SHARES

# Of nothing but passes, after which players whom we cannot foresee are taken to pass for ever.
PATIENT_ROUNDS = 1000


class LevelXGame(Game):
    """Two to four players at one board. A draw is a roll, and a move is the rows it steps."""

    __slots__ = ()

    family = "levelx"
    _CHANCE = "the dice"
    _SETUP_KEYS = ("players", "to_move")

    _position: Table
    _start: Table

    @property
    def seats(self) -> int:
        return len(self._position.names)

    @property
    def names(self) -> tuple[str, ...]:
        return seat_names(self._position.names)

    @property
    def mover(self) -> int:
        return self._position.board.to_move

    @property
    def finished(self) -> bool:
        return self._position.board.finished

    @property
    def last_round(self) -> bool:
        """Whether the end has been triggered, and the round is being played out."""
        return self._position.board.last_round and not self.finished

    @property
    def rows(self) -> tuple[Row, ...]:
        board = self._position.board
        pieces = zip(*(seat.fields for seat in board.seats), strict=True)
        return tuple(map(Row, _core.ROWS, _core.FIELDS, board.stacks, pieces))

    @property
    def players(self) -> tuple[Player, ...]:
        board, names = self._position.board, self.names
        return tuple(
            Player(
                names[index],
                dict(zip(_core.ROWS, seat.chips, strict=True)),
                seat.bonuses,
                board.scores[index],
            )
            for index, seat in enumerate(board.seats)
        )

    @property
    def bonuses_left(self) -> tuple[int, ...]:
        """The bonus tiles still to be taken, the next one first."""
        return self._position.board.bonuses_left

    def score(self) -> LevelXScore:
        board = self._position.board
        return LevelXScore(board.finished, board.scores, self.players, board.standing)

    def draws(self) -> dict[str, float]:
        return {} if self.finished else dict(zip(ROLL_NAMES, _core.CHANCES, strict=True))

    def check_draw(self, draw: Draw) -> str:
        return ROLL_NAMES[_next_roll(self._position.board, draw)]

    def moves(self, draw: Draw) -> list[str]:
        board = self._position.board
        return [MOVE_NAMES[move] for move in board.moves(_next_roll(board, draw))]

    def grouping(self, draw: Draw, move: Move) -> Grouping:
        """Which 1s to turn and how to group the dice, for a legal move."""
        return notation.grouping(*_next_turn(self._position.board, draw, move))

    def effects(self, draw: Draw, move: Move) -> list[Effect]:
        from limitx._families.levelx.effects import move_effects

        return move_effects(self._position, *_next_turn(self._position.board, draw, move))

    def to_svg(self, hint: Advice | None = None) -> str:
        from limitx._families.levelx.svg import draw_table

        targets = {}
        caption = "Game over" if self.finished else f"Seat {self.mover + 1} to move"
        if hint:
            # A move that closes a row leaves no piece there, but it got to X.
            targets = {
                row.number: row.pieces[self.mover] or row.fields
                for row in self.play(hint.draw, hint.best).rows
                if str(row.number) in hint.best.split(",")
            }
            chance = SHARES.value(hint.value)
            caption = f"Seat {self.mover + 1} plays {hint.draw} as {hint.best}: {chance} to win"
        caption += ", last round" * self.last_round
        return draw_table(self.rows, self.players, self.bonuses_left, targets, caption)

    def _check_aim(self, aim: Aim | None) -> Aim:
        if aim not in (None, "win"):
            raise OptionError(f"Level X is always played to win, so it cannot take the aim {aim}")
        return "win"

    @classmethod
    def _read_setup(cls, rules: Rules, data: Mapping[str, Any]) -> Table:
        return read_table(data)

    def _write_setup(self) -> dict[str, Any]:
        return write_table(self._start)

    def _step(self, position: Table, draw: object, move: object) -> tuple[Table, Turn]:
        roll, chosen = _next_turn(position.board, draw, move)
        after = Table(position.board.play(roll, chosen), position.names)
        return after, Turn(ROLL_NAMES[roll], MOVE_NAMES[chosen])

    def _move_details(self, draw: str, moves: Sequence[str]) -> list[dict[str, Any]]:
        return [
            {"groups": list(map(list, grouping.groups)), "ones_to": list(grouping.ones_to)}
            for grouping in (self.grouping(draw, move) for move in moves)
        ]


def _next_roll(board: _core.Board, draw: object) -> int:
    roll = notation.parse_roll(draw)
    if board.finished:
        cause = "three rows are closed" if board.bonuses_left else "the bonus tiles are gone"
        raise RuleError(f"the game is over: {cause} and the last seat has had its turn")
    return roll


def _next_turn(board: _core.Board, draw: object, move: object) -> tuple[int, int]:
    roll = _next_roll(board, draw)
    return roll, notation.parse_move(move, roll, board)
