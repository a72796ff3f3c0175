"""The rules of thumb of the tile games, with numbers tuned by simulation and then rounded."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from limitx._families.tiles.game import TileGame
from limitx._families.tiles.notation import Tile
from limitx._search.mentor import RuleOfThumb

_EXTENDS, _STARTS, _SPOILS = "extends", "starts", "spoils"
_FEW_TO_SPARE = 5


class _Line(NamedTuple):
    """What the tile in hand would do to a line."""

    deed: str | None  # None on a line that is dead
    number: int  # that it holds, or would start with
    length: int
    filled: int
    left: int  # tiles with that number, beside the one in hand
    asked: int  # of those, by all the lines of the main board that are begun
    bonus: int  # of the bonus tiles that lie on it
    breaks_ray: bool

    @property
    def points(self) -> int:
        return self.number * self.length

    @property
    def held(self) -> int:
        """The sum of the numbers that lie on it."""
        return self.number * self.filled


class _Cell(NamedTuple):
    tile: Tile
    lines: list[_Line]  # of the main board
    yard_lines: list[_Line]  # of a ScrapYard that is open

    def total(self, deed: str, worth: Callable[[_Line], float]) -> float:
        return sum(worth(line) for line in self.lines if line.deed == deed)


_Rules = Mapping[RuleOfThumb, Callable[[_Cell], float]]


def _bonus(cell: _Cell) -> float:
    kept = sum(line.deed in (_EXTENDS, _STARTS) for line in cell.lines)
    placed = cell.total(_EXTENDS, lambda line: line.bonus) - cell.total(
        _SPOILS, lambda line: line.bonus
    )
    return (cell.tile.bonus * max(kept - 1, 0) + placed) / 2


def _scrapyard(cell: _Cell) -> float:
    kept = sum(
        line.held + line.number for line in cell.yard_lines if line.deed in (_EXTENDS, _STARTS)
    )
    spoilt = sum(line.held for line in cell.yard_lines if line.deed == _SPOILS)
    return 0 if cell.lines else 2 * (kept - spoilt) - 10


EASY_RULES: _Rules = {
    RuleOfThumb(
        "Extend",
        "For each line that the tile extends, count what the whole line would score, and 5 for "
        "each tile on it already.",
    ): lambda cell: cell.total(_EXTENDS, lambda line: line.points + 5 * line.filled),
    RuleOfThumb(
        "Start high numbers on long lines",
        "For each empty line that it starts, count what the whole line would score.",
    ): lambda cell: cell.total(_STARTS, lambda line: line.points),
    RuleOfThumb(
        "Spoil what is cheap",
        "For each line that it spoils, take off four times the numbers that lie on it.",
    ): lambda cell: cell.total(_SPOILS, lambda line: -4 * line.held),
    RuleOfThumb(
        "One line for a number",
        "Take off 10 for starting a line with a number that has an unfinished line already.",
    ): lambda cell: cell.total(_STARTS, lambda line: -10 * bool(line.asked)),
    RuleOfThumb(
        "Let go when tiles run short",
        "If a number has no tile to spare for its lines, spoiling one of them counts back what "
        "it would score.",
    ): lambda cell: cell.total(_SPOILS, lambda line: line.points * (line.left <= line.asked)),
    RuleOfThumb(
        "Count before you start",
        "A new line counts only half if its number would then have no tile to spare.",
    ): lambda cell: cell.total(
        _STARTS, lambda line: -line.points / 2 * (line.left < line.asked + line.length)
    ),
}

LIMIT_RULES: _Rules = {
    RuleOfThumb(
        "Extend",
        "For each line that the tile extends, count its number three times, and once more for "
        "each tile on it already.",
    ): lambda cell: cell.total(_EXTENDS, lambda line: 3 * line.number + line.held),
    RuleOfThumb(
        "Spoil what is cheap",
        "For each line that it spoils, take off 25 and twice the numbers that lie on it.",
    ): lambda cell: cell.total(_SPOILS, lambda line: -25 - 2 * line.held),
    RuleOfThumb(
        "Start one long line for a high number",
        "For each empty line that it starts, count a third of what the whole line would score. "
        "Take off 20 if that number has an unfinished line already.",
    ): lambda cell: cell.total(_STARTS, lambda line: line.points / 3 - 20 * bool(line.asked)),
    RuleOfThumb(
        "Build lines on the ScrapYard",
        "A cell there costs 10. While it is open, count twice the numbers that then lie on the "
        "lines started or extended, less twice those on the lines spoilt.",
    ): _scrapyard,
    RuleOfThumb(
        "Mind the bonus tiles",
        "Count a bonus tile as if its live lines were complete. A line through one gains half "
        "its bonus if extended, and loses that if spoilt.",
    ): _bonus,
    RuleOfThumb(
        "Let go when tiles run short",
        "If a number has five tiles or fewer to spare for its lines, spoiling one of them counts "
        "back two thirds of what it would score.",
    ): lambda cell: cell.total(
        _SPOILS, lambda line: line.points * 2 / 3 * (line.left - line.asked <= _FEW_TO_SPARE)
    ),
    RuleOfThumb(
        "Keep rays",
        "For breaking a line of only suns or only moons, take off 5 for each tile on it.",
    ): lambda cell: sum(-5 * line.filled for line in cell.lines if line.breaks_ray),
}


def thumb_counts(game: TileGame, draw: str, rules: _Rules) -> dict[str, list[float]]:
    notation, board, tile = game._notation, game._position, game.tile(draw)
    standing = notation.rules.standing(board)
    pairs = list(zip(notation.rules.lines, standing.line_standings, strict=True))
    bag = [each for code, each in notation.tiles.items() if code not in board and each != tile]
    left, asked = Counter(number for each in bag for number in each.numbers), Counter[int]()
    for line, state in pairs:
        if state.numbers and state.needed < len(line.cells) and not line.scrapyard:
            asked[state.numbers[0]] += state.needed
    cells = {notation.cell_codes[move]: _Cell(tile, [], []) for move in game.moves(draw)}
    for line, state in pairs:
        length, own = len(line.cells), tile.numbers[line.direction]
        filled = length - state.needed
        number = state.numbers[0] if state.numbers and filled else own
        deed = (
            None
            if not state.numbers
            else _STARTS
            if not filled
            else _EXTENDS
            if number == own
            else _SPOILS
        )
        bonus = sum(notation.tiles[board[cell]].bonus for cell in line.cells if cell not in cells)
        breaks = bool(state.ray) and tile.symbol not in state.ray
        facts = _Line(deed, number, length, filled, left[number], asked[number], bonus, breaks)
        for cell in cells.keys() & line.cells:
            if not line.scrapyard:
                cells[cell].lines.append(facts)
            elif standing.scrapyard_state == "open":
                cells[cell].yard_lines.append(facts)
    return {
        notation.cell_names[code]: [count(cell) for count in rules.values()]
        for code, cell in cells.items()
    }
