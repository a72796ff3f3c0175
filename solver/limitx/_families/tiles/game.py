"""Take it to the Limit! and Take It Easy! on one board."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby, islice
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Self

from limitx._base.errors import FileError, LimitxError, RuleError, quoted
from limitx._families.tiles._core import EMPTY
from limitx._families.tiles.notation import NUMBER_COLOURS, Cell, Notation, Tile
from limitx._families.tiles.rules import TileRules
from limitx._model.game import Advice, DealtGame, Draw, Effect, Game, Move, Turn
from limitx._model.spelling import words_in

if TYPE_CHECKING:
    from limitx._families.tiles.score import TileScore

_BYTES = [bytes([value]) for value in range(256)]


class TileGame(DealtGame):
    """One player's boards. A draw is a tile, and a move is a cell."""

    __slots__ = ()

    family = "tiles"
    _SIMULTANEOUS = True
    _CHANCE = "the tiles drawn"
    _SETUP_KEYS = ("board", "player")

    COLOURS: ClassVar[Mapping[int, str]] = MappingProxyType(NUMBER_COLOURS)

    _rules: TileRules
    _position: bytes  # the core's board: a tile or EMPTY for each cell
    _start: bytes

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self._notation.cells

    @property
    def board(self) -> dict[str, Tile]:
        """The tiles placed so far, by cell."""
        return self._tiles_on(self._position)

    @property
    def finished(self) -> bool:
        return EMPTY not in self._position

    def tile(self, name: Draw) -> Tile:
        """Any tile of this game, placed or not."""
        return self._notation.tiles[self._notation.tile(name)]

    def score(self) -> "TileScore":
        from limitx._families.tiles.score import score_board

        return score_board(self._notation, self._position)

    def draws(self) -> dict[str, float]:
        names = self._notation.tile_names
        bag = [] if self.finished else [names[code] for code in names if code not in self._position]
        return {name: 1 / len(bag) for name in bag}

    def check_draw(self, draw: Draw) -> str:
        notation = self._notation
        tile = notation.tile(draw)
        _check_tile(notation, self._position, tile)
        return notation.tile_names[tile]

    def moves(self, draw: Draw) -> list[str]:
        self.check_draw(draw)
        names = self._notation.cell_names
        return [names[cell] for cell, tile in enumerate(self._position) if tile == EMPTY]

    def effects(self, draw: Draw, move: Move) -> list[Effect]:
        from limitx._families.tiles.effects import placement_effects

        after, _ = self._step(self._position, draw, move)
        return placement_effects(self._notation, self._position, after, self._notation.cell(move))

    def to_svg(self, hint: Advice | None = None) -> str:
        from limitx._families.tiles.svg import draw_boards

        return draw_boards(self._notation, self.board, self.score().total, hint, self._remarks())

    def next_round(self, rounds: int | None = None) -> Game:
        from limitx._families.tiles.match import round_after

        return round_after(self, [self._extra("player")], None, rounds)

    @property
    def _notation(self) -> Notation:
        return self._rules.notation

    def _tiles_on(self, board: bytes) -> dict[str, Tile]:
        names, tiles = self._notation.cell_names, self._notation.tiles
        return {names[cell]: tiles[tile] for cell, tile in enumerate(board) if tile != EMPTY}

    @classmethod
    def _read_setup(cls, rules: TileRules, data: Mapping[str, Any]) -> bytes:
        notation = rules.notation
        board = bytearray(_BYTES[EMPTY] * len(notation.cells))
        given = data.get("board")
        if given is None or given == []:
            return bytes(board)
        if isinstance(given, (list, tuple)):
            given = _by_cell(notation, given)
        if not isinstance(given, Mapping):
            raise FileError(f'"board" must look like {{"A1": "1-2-3"}}, not {quoted(given)}')
        seen = set()
        for key, written in given.items():
            place = "board"
            try:
                cell = notation.cell(key)
                place = f"board, cell {notation.cell_names[cell]}"
                if cell in seen:
                    raise FileError("this cell is given twice")
                seen.add(cell)
                if not _is_blank(written):
                    tile = notation.tile(written)
                    _check_tile(notation, board, tile)
                    board[cell] = tile
            except LimitxError as error:
                raise error._at(place) from None
        return bytes(board)

    def _write_setup(self) -> dict[str, Any]:
        board = {cell: tile.name for cell, tile in self._tiles_on(self._start).items()}
        return {"board": board} if board else {}

    @property
    def _part_played(self) -> float:
        return (len(self._position) - self._position.count(EMPTY)) / len(self._position)

    def _deals(self, seed: int, numbers: range) -> list[list[str]]:
        from limitx._families.tiles.deals import seeded_deals

        notation, length = self._notation, self._position.count(EMPTY)
        bag = [notation.tile_codes[tile] for tile in self.draws()]
        tiles = [notation.tile_names[tile] for tile in seeded_deals(bag, length, seed, numbers)]
        return [tiles[first : first + length] for first in range(0, len(tiles), length)]

    def _check_deal(self, draws: Iterable[object]) -> Sequence[str]:
        """The whole deck may be listed, with or without the tiles that are placed already."""
        notation, board = self._notation, self._position
        length, deck = board.count(EMPTY), len(notation.tiles)
        tiles = [notation.tile(draw) for draw in islice(draws, deck + 1)]
        bag = deck - len(board) + length
        if len(tiles) not in (length, bag, deck):
            found = len(tiles) if len(tiles) <= deck else f"more than {deck}"
            raise RuleError(
                f"a deal of {self.name} needs {length} tiles, not {found}, "
                f"unless it lists the whole deck of {bag}"
            )
        seen = set() if len(tiles) == deck else set(board)
        for tile in tiles:
            if tile in seen:
                raise RuleError(f"tile {notation.tile_names[tile]} is used twice")
            seen.add(tile)
        return tuple(notation.tile_names[tile] for tile in tiles if tile not in board)[:length]

    def _replay(self, turns: Sequence[Any]) -> Self:
        """Quicker for legal turns in the standard spelling, which are most of a batch's work."""
        board, history, known = bytearray(self._start), [], self._rules.notation.placements
        with suppress(KeyError, TypeError, ValueError):
            for entry in turns:
                tile, cell, turn = known[tuple(entry) if type(entry) is list else entry]
                if board[cell] != EMPTY or tile in board:
                    break
                board[cell] = tile
                history.append(turn)
            else:
                return self._moved_to(bytes(board), tuple(history))
        return super()._replay(turns)

    def _step(self, position: bytes, draw: object, move: object) -> tuple[bytes, Turn]:
        notation = self._rules.notation
        tile, cell = notation.tile(draw), notation.cell(move)
        if position[cell] != EMPTY or tile in position:
            _check_tile(notation, position, tile)
            holder = notation.tile_names[position[cell]]
            raise RuleError(f"cell {notation.cell_names[cell]} is already taken, by {holder}")
        turn = Turn(notation.tile_names[tile], notation.cell_names[cell])
        return position[:cell] + _BYTES[tile] + position[cell + 1 :], turn


def _check_tile(notation: Notation, board: bytes | bytearray, tile: int) -> None:
    if EMPTY not in board:
        raise RuleError("the board is full, so the game is over")
    if tile in board:
        cell = notation.cell_names[board.index(tile)]
        raise RuleError(f"tile {notation.tile_names[tile]} is used twice: it is already on {cell}")


def _by_cell(notation: Notation, listed: Sequence[Any]) -> dict[str, Any]:
    """A board that lists all its cells column by column, in one list or in one for each column."""
    names = notation.cell_names
    heights = [len(list(column)) for _, column in groupby(name[0] for name in names)]
    if [isinstance(column, (list, tuple)) and len(column) for column in listed] == heights:
        listed = [tile for column in listed for tile in column]
    if len(listed) != len(names):
        raise FileError(
            f'"board" must look like {{"A1": "1-2-3"}}, or list all {len(names)} cells of '
            f"{notation.game} in column order, {names[0]} to {names[-1]}; it lists {len(listed)}"
        )
    return dict(zip(names, listed, strict=True))


def _is_blank(written: object) -> bool:
    if isinstance(written, str):
        return not words_in(written)
    return written is None or (type(written) in (int, list) and not written)
