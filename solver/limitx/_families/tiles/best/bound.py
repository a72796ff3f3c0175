"""Upper bounds on the score of a board: one by counting, and one from the solver."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from math import floor

from ortools.sat.python import cp_model

from limitx._families.tiles._core import Rules
from limitx._families.tiles.best.model import BoardModel
from limitx._families.tiles.notation import DIRECTIONS

_POLL_SECONDS = 0.02


def counting_bound(rules: Rules, tiles: Sequence[int]) -> int:
    """As if the three directions, the bonus tiles and the ray were never in each other's way."""
    faces = [rules.tiles[tile] for tile in tiles]
    lines = [line for line in rules.lines if not line.scrapyard]
    points = sum(face.bonus for face in faces)
    if any(face.symbol for face in faces):
        # A sun ray and a moon ray share no cell, so only one of them has the centre.
        lengths = sorted({len(line.cells) for line in lines}, reverse=True)
        points += rules.ray_points_per_tile * sum(lengths[: 1 + rules.rays_by_symbol])
    for direction in range(len(DIRECTIONS)):
        supply = Counter(face.numbers[direction] for face in faces)
        remainders = {tuple(supply.values())}
        for length in (len(line.cells) for line in lines if line.direction == direction):
            remainders |= {
                (*left[:index], count - length, *left[index + 1 :])
                for left in remainders
                for index, count in enumerate(left)
                if count >= length
            }
        wasted = min(sum(map(int.__mul__, supply, left)) for left in remainders)
        points += sum(supply.elements()) - wasted
    return points


def try_to_beat(
    rules: Rules, tiles: Sequence[int], total: int, seconds: float
) -> tuple[bytes | None, int]:
    """A board that scores more than `total`, if the solver finds one; and a bound on all boards."""
    bound = counting_bound(rules, tiles)
    if bound == total or seconds <= 0:
        return None, bound
    model = BoardModel(rules, tiles)
    model.program.add_linear_constraint(model.score, total + 1, bound)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 1  # so that a proof ends on the same board every time
    solver.parameters.catch_sigint_signal = False
    with ThreadPoolExecutor(1) as pool:  # this thread stays in Python, where Ctrl-C arrives
        solving = pool.submit(solver.solve, model.program)
        try:
            while wait([solving], _POLL_SECONDS).not_done:
                pass
        finally:
            while wait([solving], _POLL_SECONDS).not_done:
                solver.stop_search()  # again and again: it is lost on a search yet to begin
    status = solving.result()
    if status == cp_model.INFEASIBLE:
        return None, total
    if solver.best_objective_bound > max(total, 0):  # it is 0 if the solver had no time for one
        bound = min(bound, floor(solver.best_objective_bound + 1e-6))
    return model.board(solver) if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None, bound
