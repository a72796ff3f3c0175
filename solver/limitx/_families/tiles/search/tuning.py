"""The constants of the tile games' searches; csrc/tiles/search/tuning.h says how each is used."""

from typing import NamedTuple


class Reach(NamedTuple):
    """What the exact solvers can afford in a game, by their timings. Cells are empty ones."""

    default_cells: int
    max_cells: int
    aimed_depth_one_cells: int
    aimed_default_cells: int
    aimed_max_cells: int
    cache_size: float
    growth: float
    tables_size: float = 0
    relaxed_cells: int = 0


class Tuning(NamedTuple):
    """The "search" of a network's file. Those in TUNINGS suit a network of the shipped size."""

    # The cells that are evaluated for a tile: so many at most, within this much of the best move
    # score. Fewer are faster, and more are stronger.
    depth_one_cells: int
    depth_one_margin: float
    below_root_cells: int
    below_root_margin: float
    move_score_worth: float  # in points, beside the evaluation, as depth 1 chooses
    default_budget: float  # the work of a default search, set by its time
    # The most of a last draw's correction that is carried on, as a multiple of it. Fitted to how
    # the gap between the two best moves changed as games went on.
    most_carried: float
    most_carried_across_phases: float
    shared_correction: float  # the part of deepened moves' change that shallow ones showed too
    noise: float  # in points: a gap that a deeper search reverses once in some 100 moves
    carried_at_depth_two: float = 1  # the part of what a deeper search carries on


REACHES = {
    "limit": Reach(6, 8, 3, 4, 5, cache_size=4, growth=16, tables_size=32),
    # Its smaller bag gives fewer positions, and a formula spares it the tables.
    "easy": Reach(8, 10, 4, 5, 6, cache_size=0.25, growth=8, relaxed_cells=7),
}

# A new network starts with these.
TUNINGS = {
    "limit": Tuning(
        depth_one_cells=4,
        depth_one_margin=1,
        below_root_cells=3,
        below_root_margin=1,
        move_score_worth=1,
        default_budget=3.5e6,
        most_carried=2.5,
        most_carried_across_phases=1.2,
        shared_correction=0.8,
        noise=1.5,
        carried_at_depth_two=0.63,
    ),
    "easy": Tuning(
        depth_one_cells=3,
        depth_one_margin=0.8,
        below_root_cells=3,
        below_root_margin=0.8,
        move_score_worth=0.25,
        default_budget=4e6,
        most_carried=1.5,
        most_carried_across_phases=0.6,
        shared_correction=0.5,
        noise=0.5,
        carried_at_depth_two=0.75,
    ),
}
