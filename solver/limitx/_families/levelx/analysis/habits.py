"""The kinds of mistake in Level X."""

from collections.abc import Iterator

from limitx._analysis.habits import Habit, Habits


class LevelXHabits(Habits):
    KINDS = (
        Habit(
            "ends the game too soon",
            "The end",
            "You brought on the end when playing on was better.",
            "Count everyone's points before you close a third row.",
        ),
        Habit(
            "passes up a bonus tile",
            "Sets",
            "The best move completed a set, and yours did not.",
            "Know which chips you lack, and take them when they come.",
        ),
        Habit(
            "leaves a rival on X",
            "Sending home",
            "The best move sent a rival home, and yours did not.",
            "A rival on X gains a chip from every such roll: move them off.",
        ),
        Habit(
            "leaves chips lying",
            "Harvesting",
            "You took fewer points in chips than the best move did.",
            "While you stand on X, use every group that you can for that row.",
        ),
        Habit(
            "closes a row too soon",
            "Closing rows",
            "You closed a row that was better left open.",
            "Closing a row also clears your own piece from it.",
        ),
        Habit(
            "grabs chips when steps are worth more",
            "Patience",
            "You took chips where steps would have paid more later.",
            "Early on, get pieces near X in several rows.",
        ),
        Habit(
            "moves too few pieces",
            "Using the dice",
            "You stepped in fewer rows than the best move did.",
            "Look for a way to split the dice into two groups or more.",
        ),
        Habit(
            "steps along the wrong rows",
            "Choosing rows",
            "You stepped in rows that promise less than others.",
            "Prefer high rows, full stacks and chips that you lack.",
        ),
    )

    def signs(self) -> Iterator[bool]:
        more = self.more
        yield more("ends_game") + more("starts_last_round") > 0
        yield more("completes_set") < 0
        yield more("sends_home") < 0
        yield more("takes_chips", "points") < 0
        yield more("closes_row") > 0
        yield more("takes_chips", "points") > 0
        yield more("steps") < 0
        yield True
