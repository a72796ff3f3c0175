"""The scoring rules as an integer program, which is there to show what no board can beat.

Variables claim points, and constraints let a board claim only what it earns. Every board can claim
all that it earns, so a bound on the objective is a bound on the score.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, product

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr, LinearExprT

from limitx._families.tiles._core import Line, Rules


class BoardModel:
    """`placed` has a flag for each (cell, tile), and `score` is the objective."""

    def __init__(self, rules: Rules, tiles: Sequence[int]) -> None:
        self.program = CpModel()
        self._rules = rules
        self._tiles = {code: rules.tiles[code] for code in tiles}
        self.placed = {pair: self._flag() for pair in product(range(len(rules.cells)), self._tiles)}
        for cell in range(len(rules.cells)):
            self.program.add_exactly_one(self.placed[cell, tile] for tile in tiles)
        for tile in tiles:
            places = [self.placed[cell, tile] for cell in range(len(rules.cells))]
            if len(tiles) == len(rules.cells):
                self.program.add_exactly_one(places)
            else:
                self.program.add_at_most_one(places)
        self._complete = {line: self._numbers_of(line) for line in rules.lines}
        self._count_supplies()
        self._break_symmetry()
        main = [line for line in rules.lines if not line.scrapyard]
        scrapyard = [line for line in rules.lines if line.scrapyard]
        self.score = LinearExpr.sum(
            [
                *map(self._line_points, main),
                *self._bonuses(main).values(),
                self._ray(main),
                self._penalty(scrapyard) if scrapyard else 0,
            ]
        )
        self.program.maximize(self.score)

    def board(self, solver: CpSolver) -> bytes:
        return bytes(tile for (_, tile), flag in self.placed.items() if solver.value(flag))

    def _flag(self) -> IntVar:
        return self.program.new_bool_var("")

    def _demand(self, claim: IntVar, line: Line, tiles: list[int]) -> None:
        """The claim holds only if each cell of the line has one of `tiles`."""
        for cell in line.cells:
            self.program.add_bool_or([~claim, *(self.placed[cell, tile] for tile in tiles)])

    def _numbers_of(self, line: Line) -> dict[int, IntVar]:
        """A claim for each number that enough tiles show to complete the line."""
        showing = defaultdict(list)
        for code, tile in self._tiles.items():
            showing[tile.numbers[line.direction]].append(code)
        claims = {n: self._flag() for n, tiles in showing.items() if len(tiles) >= len(line.cells)}
        for number, claim in claims.items():
            self._demand(claim, line, showing[number])
        self.program.add_at_most_one(claims.values())
        return claims

    def _count_supplies(self) -> None:
        """No more cells can ask for a number than tiles show it.

        This follows from the rest, but a solver that has to find it out tries every placement.
        """
        supply = Counter(number for tile in self._tiles.values() for number in tile.numbers)
        for number, tiles in supply.items():
            asking = [
                len(line.cells) * claims[number]
                for line, claims in self._complete.items()
                if number in claims
            ]
            self.program.add(LinearExpr.sum(asking) <= tiles)

    def _break_symmetry(self) -> None:
        """Half a turn of the main board keeps the score, and swaps its outermost columns."""
        columns = [line for line in self._rules.lines if not line.direction and not line.scrapyard]
        left, right = min(columns), max(columns)
        self.program.add(self._line_points(left) <= self._line_points(right))

    def _line_points(self, line: Line) -> LinearExprT:
        claims = self._complete[line]
        return len(line.cells) * LinearExpr.weighted_sum(list(claims.values()), list(claims))

    def _bonuses(self, lines: list[Line]) -> dict[int, LinearExprT]:
        """What each bonus tile earns on the board that has these lines."""
        earned: dict[int, LinearExprT] = {}
        for code, tile in self._tiles.items():
            if not tile.bonus:
                continue
            through: list[list[IntVar]] = [[], [], []]  # the tile's complete lines, by direction
            for line in lines:
                complete = self._complete[line].get(tile.numbers[line.direction])
                if complete is not None:
                    holds = self._flag()
                    self.program.add_implication(holds, complete)
                    self.program.add_bool_or([~holds, *(self.placed[c, code] for c in line.cells)])
                    through[line.direction].append(holds)
            half, rest = self._flag(), self._flag()
            self.program.add_implication(rest, half)
            for claims in through:
                self.program.add(LinearExpr.sum(claims) <= half)
            self.program.add(LinearExpr.sum(list(chain(*through))) == 2 * half + rest)
            earned[code] = tile.bonus // 2 * (half + rest)
        return earned

    def _ray(self, lines: list[Line]) -> LinearExprT:
        rivals: dict[str | None, list[IntVar]] = defaultdict(list)
        earnings = []
        for line, symbol in product(lines, ("sun", "moon")):
            if tiles := [code for code, tile in self._tiles.items() if tile.symbol == symbol]:
                claim = self._flag()
                self._demand(claim, line, tiles)
                rivals[symbol if self._rules.rays_by_symbol else None].append(claim)
                earnings.append(self._rules.ray_points_per_tile * len(line.cells) * claim)
        for claims in rivals.values():
            self.program.add_at_most_one(claims)
        return LinearExpr.sum(earnings)

    def _penalty(self, lines: list[Line]) -> LinearExprT:
        bonuses = self._bonuses(lines)
        rules, safe = self._rules, self._flag()
        line_points = self._best_of(
            list(map(self._line_points, lines)), rules.scrapyard_lines_counted
        )
        routes = [line_points + LinearExpr.sum(list(bonuses.values()))]
        if not rules.scrapyard_adds_up:
            routes = [line_points] + [
                self._best_of(
                    [p for code, p in bonuses.items() if self._tiles[code].bonus == bonus], most
                )
                for bonus, most in rules.scrapyard_tiles_counted
            ]
        reached = [self._flag() for _ in routes]
        for points, reaches in zip(routes, reached, strict=True):
            self.program.add(points >= rules.scrapyard_target * reaches)
        self.program.add(LinearExpr.sum(reached) == safe)
        return abs(rules.scrapyard_penalty) * (safe - 1)

    def _best_of(self, earnings: list[LinearExprT], most: int) -> LinearExpr:
        """The sum of so many of them, each up to the ScrapYard's target."""
        target = self._rules.scrapyard_target
        counted = [self._flag() for _ in earnings]
        shares = [self.program.new_int_var(0, target, "") for _ in earnings]
        for share, points, counts in zip(shares, earnings, counted, strict=True):
            self.program.add(share <= points)
            self.program.add(share <= target * counts)
        self.program.add(LinearExpr.sum(counted) <= most)
        return LinearExpr.sum(shares)
