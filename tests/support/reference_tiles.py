"""The tile games' rules and expectimax, written to be obviously right.

A board is {cell: tile}, and `rules` are those of a game file.
"""

from fractions import Fraction
from functools import cache
from itertools import product

NUMBERS = {
    "limit": ((1, 4, 9, 12), (2, 6, 7, 11), (3, 5, 8, 10)),
    "easy": ((1, 5, 9), (2, 6, 7), (3, 4, 8)),
}
GOLD = {(1, 2, 3), (4, 6, 5)}
SILVER = {(1, 2, 5), (1, 6, 3), (1, 6, 5), (4, 2, 3), (4, 2, 5), (4, 6, 3)}


def hexagon(radius, name):
    """The cells of a hexagonal board, and its lines as (direction, cells)."""
    places = {}
    for column in range(-radius, radius + 1):
        for row in range(2 * radius + 1 - abs(column)):
            places[name(column + radius, row, len(places))] = (column, 2 * row + abs(column))
    lines = {}
    for cell, (x, y) in places.items():
        for direction, constant in enumerate((x, y + x, y - x)):
            lines.setdefault((direction, constant), []).append(cell)
    return list(places), [(direction, cells) for (direction, _), cells in lines.items()]


def _by_column(column, row, _):
    return f"{'ABCDEFG'[column]}{row + 1}"


NEXUS_CELLS, NEXUS_LINES = hexagon(3, _by_column)
YARD_CELLS, YARD_LINES = hexagon(1, lambda _, __, count: f"S{count + 1}")
EASY_CELLS, EASY_LINES = hexagon(2, _by_column)
CELLS = {"limit": NEXUS_CELLS + YARD_CELLS, "easy": EASY_CELLS}
TILES = {game: list(product(*numbers)) for game, numbers in NUMBERS.items()}


def name_of(tile):
    return "-".join(map(str, tile))


def board_of(game):
    """The board of a limitx.TileGame."""
    return {cell: tile.numbers for cell, tile in game.board.items()}


def listed(rules, key, usual):
    if key not in (rules or {}):
        return usual
    return {tuple(map(int, name.split("-"))) for name in rules[key]}


def is_sun(tile, rules=None):
    if "suns" in (rules or {}):
        return name_of(tile) in rules["suns"]
    ranks = [numbers.index(number) for numbers, number in zip(NUMBERS["limit"], tile, strict=True)]
    return sum(ranks) % 2 == 0


def full(board, lines):
    return [line for line in lines if all(cell in board for cell in line[1])]


def complete_lines(board, lines):
    """(points, cells) for each."""
    return [
        (board[cells[0]][direction] * len(cells), cells)
        for direction, cells in full(board, lines)
        if len({board[cell][direction] for cell in cells}) == 1
    ]


def earnings(board, complete, tiles, value):
    """What each of `tiles` earns, best first."""
    counts = [sum(cell in cells for _, cells in complete) for cell in board if board[cell] in tiles]
    return sorted(({3: value, 2: value // 2}.get(count, 0) for count in counts), reverse=True)


def scrapyard_points(board, rules=None):
    complete = complete_lines(board, YARD_LINES)
    lines = sum(sorted((points for points, _ in complete), reverse=True)[:3])
    silver = earnings(board, complete, listed(rules, "silver", SILVER), 40)
    gold = earnings(board, complete, listed(rules, "gold", GOLD), 80)
    if (rules or {}).get("scrapyard") == "sum":
        return lines + sum(silver + gold)
    return max(lines, sum(silver[:2]), sum(gold[:1]))


def ray_points(board, rules=None):
    longest = {True: 0, False: 0}
    for _, cells in full(board, NEXUS_LINES):
        symbol, *others = {is_sun(board[cell], rules) for cell in cells}
        if not others:
            longest[symbol] = max(longest[symbol], len(cells))
    return 10 * (sum if (rules or {}).get("rays") == "sun-and-moon" else max)(longest.values())


def score(game, board, rules=None):
    complete = complete_lines(board, NEXUS_LINES if game == "limit" else EASY_LINES)
    parts = {"lines": sum(points for points, _ in complete), "bonus": 0, "ray": 0, "scrapyard": 0}
    if game == "limit":
        bonuses = earnings(board, complete, listed(rules, "gold", GOLD), 80)
        bonuses += earnings(board, complete, listed(rules, "silver", SILVER), 40)
        missed = all(cell in board for cell in YARD_CELLS) and scrapyard_points(board, rules) < 60
        parts.update(bonus=sum(bonuses), ray=ray_points(board, rules), scrapyard=-60 * missed)
    return {**parts, "total": sum(parts.values())}


def move_values(game, board, drawn, rules=None, worth=int):
    """The exact expected `worth` of the final score after each move, as fractions."""

    @cache
    def before_draw(placed):
        filled = board | dict(placed)
        if len(filled) == len(CELLS[game]):
            return Fraction(worth(score(game, filled, rules)["total"]))
        bag = [tile for tile in TILES[game] if tile not in filled.values()]
        return sum(max(after_draw(placed, tile).values()) for tile in bag) / len(bag)

    def after_draw(placed, tile):
        taken = board | dict(placed)
        empty = [cell for cell in CELLS[game] if cell not in taken]
        return {cell: before_draw(placed | {(cell, tile)}) for cell in empty}

    return after_draw(frozenset(), drawn)
