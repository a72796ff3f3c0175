"""The kinds of mistake in a tile game."""

from collections.abc import Iterator

from limitx._analysis.habits import Habits, amount


class TileHabits(Habits):
    def signs(self) -> Iterator[tuple[str, bool]]:
        more = self.more
        yard_kinds = {"discards", "scrapyard_open", "scrapyard_safe", "scrapyard_lost"}
        on_yard, belongs_there = (
            bool(yard_kinds & facts.keys()) for facts in (self.played, self.best)
        )
        spoilt = more("gives_up", "number", "filled")
        yield "loses the ScrapYard", more("scrapyard_lost") > 0
        yield "puts a bonus tile where it earns less", more("bonus_tile", "alive") < 0
        yield "uses the ScrapYard too readily", on_yard and not belongs_there
        yield "keeps a tile that belongs on the ScrapYard", belongs_there and not on_yard
        yield (
            "spoils a line when none had to go",
            spoilt > 0 and not amount(self.best, "gives_up", "number"),
        )
        yield "gives up the more valuable line", spoilt > 0
        yield "clings to a line that should go", spoilt < 0
        yield "spoils empty lines", more("gives_up") > 0
        yield "passes up completing a line", more("completes", "points") < 0
        yield "starts lines instead of extending", more("extends") + more("completes") < 0
        yield "extends lines instead of starting", more("extends") + more("completes") > 0
        yield "neglects a ray", more("breaks_ray") > 0 or more("extends_ray") < 0
        yield "starts the wrong lines", "starts" in self.played
        yield "misjudges the chances of its lines", True
