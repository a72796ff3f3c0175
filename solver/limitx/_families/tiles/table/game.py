"""Limit or Take It Easy at a table, where everyone places the same tile on a board of their own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from operator import methodcaller
from typing import TYPE_CHECKING, Any, Self

from limitx._base.errors import LimitxError, NotationError, RuleError
from limitx._families.tiles._core import EMPTY
from limitx._families.tiles.game import TileGame
from limitx._families.tiles.match import round_after
from limitx._families.tiles.notation import Notation
from limitx._families.tiles.rules import TileRules
from limitx._families.tiles.table.setup import Table, read_table
from limitx._model.aims import Aim
from limitx._model.game import NEWEST_FORMAT, Advice, Draw, Effect, Game, Move, Turn
from limitx._model.seats import seat_names
from limitx._model.spelling import plain, words_in

if TYPE_CHECKING:
    from limitx._families.tiles.table.score import TableScore

TABLE_FORMAT = 2  # of a game file
WAITING = "-"  # in a turn's move, a seat that has yet to place


class TableGame(Game):
    """One to six boards. A draw is a tile, and a move is a cell for the mover or for each seat.

    The history has one turn for each tile, such as ("9-6-5", "A1,G4"). In the last one, "-" is a
    seat that has yet to place.
    """

    __slots__ = ()

    family = "tiles"
    _SIMULTANEOUS = True
    _CHANCE = "the tiles drawn"
    _SETUP_KEYS = ("players", "match")

    _rules: TileRules
    _position: Table
    _start: Table

    @property
    def seats(self) -> int:
        return len(self._position.names)

    @property
    def names(self) -> tuple[str, ...]:
        return seat_names(self._position.names)

    @property
    def carried(self) -> tuple[int, ...]:
        return self._position.carried

    @property
    def match(self) -> dict[str, int] | None:
        return self._position.match._asdict() if self._position.match else None

    @property
    def mover(self) -> int:
        """The first seat that has yet to place, or the one that `for_player` chose."""
        return self._position.mover

    @property
    def boards(self) -> tuple[TileGame, ...]:
        """Each seat's board, as a game for one with its own history."""
        return tuple(map(self._board, range(self.seats)))

    @property
    def pending(self) -> str | None:
        tile = self._position.pending
        return None if tile is None else self._notation.tile_names[tile]

    @property
    def waiting(self) -> tuple[int, ...]:
        boards, tile = self._position.boards, self._position.pending
        return () if tile is None else tuple(s for s, each in enumerate(boards) if tile not in each)

    @property
    def finished(self) -> bool:
        return not any(EMPTY in board for board in self._position.boards)

    def for_player(self, player: int | str | None) -> Self:
        if player is None:
            return self
        chosen = self._position._replace(mover=self.seat_of(player))
        return self._moved_to(chosen, self._history)

    def score(self) -> "TableScore":
        from limitx._families.tiles.table.score import TableScore

        boards = tuple(board.score() for board in self.boards)
        totals = tuple(each.total for each in boards)
        return TableScore(
            self.finished, totals, self.names, boards, self.carried, self._position.match
        )

    def next_round(self, rounds: int | None = None) -> Game:
        return round_after(self, self._position.names, self._position.match, rounds)

    def draws(self) -> dict[str, float]:
        return {self.pending: 1.0} if self.pending else self._own_board().draws()

    def check_draw(self, draw: Draw) -> str:
        if self.pending is None:
            return self._own_board().check_draw(draw)
        tile = self._notation.tile(draw)
        if tile != self._position.pending:
            raise _still_waiting(self._notation, self._position)
        if self.mover not in self.waiting:
            raise self._placed_already(self.mover)
        return self.pending

    def moves(self, draw: Draw) -> list[str]:
        return self._own_board().moves(self.check_draw(draw))

    def effects(self, draw: Draw, move: Move) -> list[Effect]:
        """What the mover's cell does."""
        return self._own_board().effects(self.check_draw(draw), move)

    def to_svg(self, hint: Advice | None = None) -> str:
        from limitx._families.tiles.table.svg import draw_table

        return draw_table(
            self.boards, self.score(), hint._seat if hint else self.mover, hint, self._remarks()
        )

    def play(self, draw: Draw, move: Move) -> Self:
        """The game after the mover has placed on one cell, or each seat on a cell of a list."""
        cells = _cells_in(move)
        if len(cells) == 1:
            cells = [cells[0] if seat == self.mover else None for seat in range(self.seats)]
        if self.pending is None:
            return super().play(draw, cells)
        if self._notation.tile(draw) != self._position.pending:
            raise _still_waiting(self._notation, self._position)
        _check_count(cells, self.seats)
        for seat, placed in enumerate(_cells_in(self._history[-1].move)):
            if placed is not None:
                codes = {self._notation.cell(cell) for cell in (placed, cells[seat] or placed)}
                if len(codes) > 1:
                    raise self._placed_already(seat)
                cells[seat] = placed
        after = self._replay(self._history[:-1]).play(draw, cells)
        if after.waiting == self.waiting:
            raise _still_waiting(self._notation, self._position)
        return after

    def undo(self, player: int | str | None = None) -> Self:
        """The game before one seat placed the last tile: `player`, or else the last that has."""
        if not self._history:
            raise RuleError("there is no move to take back")
        draw, move = self._history[-1]
        cells = _cells_in(move)
        placed = [seat for seat, cell in enumerate(cells) if cell]
        seat = max(placed, default=0) if player is None else self.seat_of(player)
        if player is not None and seat not in placed:
            raise RuleError(f"{self._position.who(seat)} has yet to place {draw}")
        cells[seat] = None
        return self._replay([*self._history[:-1], *[(draw, cells)] * any(cells)])

    def amend(self, number: int, draw: Draw, move: Move) -> Self:
        """As for any game; `move` has a cell for each seat."""
        cells = _cells_in(move)
        _check_count(cells, self.seats)
        if None in cells and number in range(1, len(self._history)):
            raise RuleError(f"move {number}: only the last move may leave a seat without a cell")
        return super().amend(number, draw, cells)

    def to_dict(self) -> dict[str, Any]:
        data = super().to_dict()
        least = NEWEST_FORMAT if self.match or any(self.carried) else TABLE_FORMAT
        return data | {"format": max(data["format"], least)}

    def __reduce__(self) -> tuple[Any, ...]:
        unchosen = self.for_player(min(self.waiting, default=0) + 1)
        if unchosen.mover == self.mover:
            return super().__reduce__()
        return methodcaller("for_player", self.mover + 1), (unchosen,)

    @property
    def _notation(self) -> Notation:
        return self._rules.notation

    def _board(self, seat: int) -> TileGame:
        turns = (Turn(draw, move.split(",")[seat]) for draw, move in self._history)
        history = tuple(turn for turn in turns if turn.move != WAITING)
        return TileGame(self._rules, self._start.boards[seat], self._position.boards[seat], history)

    def _own_board(self) -> TileGame:
        return self._board(self.mover)

    def _check_aim(self, aim: Aim | None) -> Aim:
        if self.seats == 1:
            return super()._check_aim(aim)
        match = self._position.match
        return aim or ("score" if match and match.round < match.of else "win")

    def _remarks(self) -> list[str]:
        match = self._position.match
        return [*([f"Round {match.round} of {match.of}."] if match else []), *super()._remarks()]

    def _decisions(self, turn: Turn) -> Iterator[tuple[Self, Turn]]:
        game = self
        for seat, cell in enumerate(_cells_in(turn.move)):
            if cell:
                game = game.for_player(seat + 1)
                yield game, Turn(turn.draw, cell)
                game = game.play(turn.draw, cell)

    def _placed_already(self, seat: int) -> RuleError:
        cell = self._history[-1].move.split(",")[seat]
        return RuleError(f"{self._position.who(seat)} has placed {self.pending} already, on {cell}")

    @classmethod
    def _read_setup(cls, rules: TileRules, data: Mapping[str, Any]) -> Table:
        return read_table(rules, data)

    def _write_setup(self) -> dict[str, Any]:
        players = [
            ({"name": name} if name else {})
            | ({"carried": points} if points else {})
            | board._write_setup()
            for name, points, board in zip(
                self._start.names, self.carried, self.boards, strict=True
            )
        ]
        match = {"match": self.match} if self.match else {}
        return match | {"players": players if any(players) else len(players)}

    def _write_turn(self, turn: Turn) -> list[Any]:
        return [turn.draw, _cells_in(turn.move)]

    def _step(self, position: Table, draw: Any, move: object) -> tuple[Table, Turn]:
        """A new tile, with a cell or none for each seat."""
        notation = self._notation
        if position.pending is not None:
            raise _still_waiting(notation, position)
        alone = TileGame(self._rules, position.boards[0], position.boards[0], ())
        tile, cells = alone.check_draw(draw), _cells_in(move)
        _check_count(cells, len(position.boards))
        boards, placed = list(position.boards), [WAITING] * len(cells)
        for seat, cell in enumerate(cells):
            try:
                if cell is not None:
                    boards[seat], (_, placed[seat]) = alone._step(boards[seat], tile, cell)
            except LimitxError as error:
                raise error._at(position.who(seat)) from None
        waiting = (notation.tile_codes[tile], placed.index(WAITING)) if WAITING in placed else ()
        after = Table(tuple(boards), position.names, position.carried, position.match, *waiting)
        return after, Turn(tile, ",".join(placed))


def _cells_in(move: object) -> list[Any]:
    """The cells of a move as written, with None for a seat that has yet to place."""
    if isinstance(move, str):
        joined = re.sub(r"(?<=[a-z])[ -]?(?=\d)", "", plain(move)).upper()
        move = re.findall(r"[^\s,;/\u3001]+", joined) or [move]
    if hasattr(move, "tolist"):  # from NumPy
        move = move.tolist()
    cells = move if isinstance(move, (list, tuple)) else [move]
    return [None if isinstance(cell, str) and not words_in(cell) else cell for cell in cells]


def _check_count(cells: Sequence[object], seats: int) -> None:
    if len(cells) != seats:
        example = ",".join(["A1", "C3", "B2", "A2", "B1", "C1"][:seats])
        raise NotationError(
            f"expected one cell for each seat, as in {example}, but got {len(cells)}"
        )


def _still_waiting(notation: Notation, table: Table) -> RuleError:
    assert table.pending is not None
    seat = next(seat for seat, board in enumerate(table.boards) if table.pending not in board)
    return RuleError(f"{table.who(seat)} has yet to place {notation.tile_names[table.pending]}")
