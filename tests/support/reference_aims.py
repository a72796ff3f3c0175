"""Playing a table for the win or for a number of points, written to be obviously right."""

from fractions import Fraction
from functools import cache

from reference_tiles import CELLS, TILES, score


class Ending:
    """A board is a frozenset of (cell, tile). The first of a table plays for the aim."""

    def __init__(self, game, aim):
        self.game, self.aim = game, aim
        self.mean, self.means, self.result = map(cache, (self.mean, self.means, self.result))

    def bag(self, board):
        return set(TILES[self.game]) - {tile for _, tile in board}

    def mean(self, board):
        if len(board) == len(CELLS[self.game]):
            return score(self.game, dict(board))["total"]
        bag = self.bag(board)
        return Fraction(sum(max(self.means(board, tile).values()) for tile in bag), len(bag))

    def means(self, board, tile):
        return {cell: self.mean(board | {(cell, tile)}) for cell in self.empty(board)}

    def empty(self, board):
        taken = dict(board)
        return [cell for cell in CELLS[self.game] if cell not in taken]

    def before_draw(self, boards):
        """Each board's chance."""
        if len(boards[0]) == len(CELLS[self.game]):
            return self.result(tuple(map(self.mean, boards)))
        bag = self.bag(boards[0])
        outcomes = [self.after_best_move(boards, tile) for tile in bag]
        return [sum(chances) / len(bag) for chances in zip(*outcomes, strict=True)]

    def standings(self, boards):
        """Each board's share, if all of them play for the mean."""
        if len(boards[0]) == len(CELLS[self.game]):
            return self.result(tuple(map(self.mean, boards)))
        bag = self.bag(boards[0])
        outcomes = [self.standings([self.for_the_mean(b, tile) for b in boards]) for tile in bag]
        return [sum(chances) / len(bag) for chances in zip(*outcomes, strict=True)]

    def after_draw(self, boards, tile):
        """Each board's chance after each move of the first."""
        own, *rivals = boards
        rivals = [self.for_the_mean(board, tile) for board in rivals]
        return {cell: self.before_draw([own | {(cell, tile)}, *rivals]) for cell in self.empty(own)}

    def after_best_move(self, boards, tile):
        moves, means = self.after_draw(boards, tile), self.means(boards[0], tile)
        return moves[max(moves, key=lambda cell: (moves[cell][0], means[cell]))]

    def for_the_mean(self, board, tile):
        if tile in dict(board).values():
            return board
        means = self.means(board, tile)
        return board | {(max(means, key=means.get), tile)}

    def result(self, totals):
        if self.aim != "win":
            return [Fraction(totals[0] >= self.aim)]
        return [Fraction(total == max(totals), totals.count(max(totals))) for total in totals]
