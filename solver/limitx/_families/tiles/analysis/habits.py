"""The kinds of mistake in a tile game."""

from collections.abc import Iterator

from limitx._analysis.habits import Habit, Habits, amount


class TileHabits(Habits):
    KINDS = (
        Habit(
            "loses the ScrapYard",
            "ScrapYard",
            "Your move left the ScrapYard beyond saving, and the best one did not.",
            "Before you put a tile there, check that 60 can still be reached.",
        ),
        Habit(
            "puts a bonus tile where it earns less",
            "Bonus tiles",
            "A bonus tile went on fewer live lines than it could have.",
            "Keep a rim cell free where three low lines cross.",
        ),
        Habit(
            "uses the ScrapYard too readily",
            "ScrapYard",
            "You used the ScrapYard when the tile had a better place on the board.",
            "Save its cells for high tiles, and for tiles that fit nowhere.",
        ),
        Habit(
            "keeps a tile that belongs on the ScrapYard",
            "ScrapYard",
            "You used the board when the ScrapYard was the better place.",
            "If every cell spoils something, look at the ScrapYard.",
        ),
        Habit(
            "spoils a line when none had to go",
            "Keeping lines",
            "You broke a line that was begun, and the best move broke none.",
            "Trace all three lines through a cell before you place.",
        ),
        Habit(
            "gives up the more valuable line",
            "Sacrifices",
            "A line had to go, and you gave up the one that held more.",
            "Give up low numbers and barely begun lines first.",
        ),
        Habit(
            "clings to a line that should go",
            "Sacrifices",
            "You kept a line that the best move gave up for something better.",
            "Count the tiles left: a line that needs nearly all of them is as good as lost.",
        ),
        Habit(
            "spoils empty lines",
            "Keeping lines",
            "You made more lines impossible than the best move did.",
            "Do not start a line with a number that has too few tiles left.",
        ),
        Habit(
            "passes up completing a line",
            "Finishing lines",
            "The best move completed a line, and yours scored less at once.",
            "Take sure points unless more of those tiles are sure to come.",
        ),
        Habit(
            "starts lines instead of extending",
            "Building",
            "You extended fewer lines than the best move did.",
            "Prefer a cell that extends two lines to one that starts new ones.",
        ),
        Habit(
            "extends lines instead of starting",
            "Building",
            "You extended a line where starting others was worth more.",
            "A low number is rarely worth a cell that a high line needs.",
        ),
        Habit(
            "neglects a ray",
            "Rays",
            "You broke a ray, or passed up extending one.",
            "Pick one long line for suns or moons; it may be a dead one.",
        ),
        Habit(
            "starts the wrong lines",
            "Planning",
            "You started lines where other numbers or other lengths were better.",
            "Give high numbers the longer lines, and each number few of them.",
        ),
        Habit(
            "misjudges the chances of its lines",
            "Counting tiles",
            "Your move did much the same as the best, but left harder cells to fill.",
            "Look at which tiles could still fill the cells that you leave.",
        ),
    )

    def signs(self) -> Iterator[bool]:
        more = self.more
        yard_kinds = {"discards", "scrapyard_open", "scrapyard_safe", "scrapyard_lost"}
        on_yard, belongs_there = (
            bool(yard_kinds & facts.keys()) for facts in (self.played, self.best)
        )
        spoilt = more("gives_up", "number", "filled")
        yield more("scrapyard_lost") > 0
        yield more("bonus_tile", "alive") < 0
        yield on_yard and not belongs_there
        yield belongs_there and not on_yard
        yield spoilt > 0 and not amount(self.best, "gives_up", "number")
        yield spoilt > 0
        yield spoilt < 0
        yield more("gives_up") > 0
        yield more("completes", "points") < 0
        yield more("extends") + more("completes") < 0
        yield more("extends") + more("completes") > 0
        yield more("breaks_ray") > 0 or more("extends_ray") < 0
        yield "starts" in self.played
        yield True
