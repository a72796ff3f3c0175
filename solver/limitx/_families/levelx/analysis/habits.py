"""The kinds of mistake in Level X."""

from collections.abc import Iterator

from limitx._analysis.habits import Habits


class LevelXHabits(Habits):
    def signs(self) -> Iterator[tuple[str, bool]]:
        more = self.more
        yield "ends the game too soon", more("ends_game") + more("starts_last_round") > 0
        yield "passes up a bonus tile", more("completes_set") < 0
        yield "leaves a rival on X", more("sends_home") < 0
        yield "leaves chips lying", more("takes_chips", "points") < 0
        yield "closes a row too soon", more("closes_row") > 0
        yield "grabs chips when steps are worth more", more("takes_chips", "points") > 0
        yield "moves too few pieces", more("steps") < 0
        yield "steps along the wrong rows", True
