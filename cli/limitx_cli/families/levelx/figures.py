"""The figures that explain a move of Level X: chips, bonus tiles and the length of the game."""

from collections.abc import Iterator

from limitx._render.values import POINTS, rough_chance
from limitx_cli.families.figures import Facts, Figure, score_figures


def move_figures(facts: Facts) -> Iterator[Figure]:
    yield from score_figures(facts, parts=True)
    yield Figure("final score", 0, "best rival's mean", POINTS.value(facts["best_rival"]))
    for row, chips in facts["chips"].items():
        yield Figure("chips at the end", 0, f"row {row}", POINTS.value(chips))
    for tile in facts["bonus_tiles"]:
        yield Figure(
            "chance of each bonus tile", 0, str(tile["points"]), rough_chance(tile["chance"])
        )
    turns = facts["turns"]
    yield Figure("turns still to come", 0, "mean", POINTS.value(turns["mean"]))
    yield Figure("turns still to come", 0, "8 games in 10", f"{turns['10']}-{turns['90']}")
