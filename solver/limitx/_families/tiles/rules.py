"""The boards and tiles of Limit and Take It Easy. What they score is in the core's rules.h."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any, Self, cast

from limitx._families.tiles.box import CHOICES, MOST_BONUS_TILES, Stripes, read_choices, remark
from limitx._model.rules import Rules

if TYPE_CHECKING:
    from limitx._families.tiles.notation import Notation

_RANKS = 4  # the size of an array in the core's RuleBook


@dataclass(frozen=True)
class TileRules(Rules):
    numbers: tuple[tuple[int, ...], ...]  # by direction, ascending; each combination is a tile
    # A board is a hexagon with this many rings round its centre; 0 for no board.
    main_rings: int
    scrapyard_rings: int = 0
    # The rest is what a game file may change. Tiles are in ascending order.
    gold: tuple[Stripes, ...] = ()
    silver: tuple[Stripes, ...] = ()
    suns: tuple[Stripes, ...] = ()  # all other tiles are moons; none in a game without rays
    rays: str = "longest"
    scrapyard: str = "best"

    def __hash__(self) -> int:
        return hash(self.game)  # cheap, as every hint looks its engine up by the rules

    def __getstate__(self) -> dict[str, Any]:
        """Without the tables, which hold the core's."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def notation(self) -> "Notation":
        from limitx._families.tiles.notation import Notation

        return Notation(self.game, self.book)

    @cached_property
    def book(self) -> bytes:
        """As the core takes them: the RuleBook of csrc/tiles/rules/rules.h."""
        numbers = b"".join(bytes(each).ljust(_RANKS, b"\0") for each in self.numbers)
        boards = bytes([self.main_rings, self.scrapyard_rings, bool(self.suns)])
        scoring = bytes([self.rays == "sun-and-moon", self.scrapyard == "sum"])
        tiles = enumerate(product(*self.numbers) if self.suns else ())
        moons = sum(1 << code for code, tile in tiles if tile not in self.suns)
        slots = [(*tile, tile in self.gold) for tile in self.gold + self.silver]
        slots += [(0, 0, 0, False)] * (MOST_BONUS_TILES - len(slots))
        return b"".join([numbers, boards, scoring, moons.to_bytes(8, "little"), *map(bytes, slots)])

    def changes(self) -> dict[str, Any]:
        usual = EASY if self.game == EASY.game else LIMIT
        if self is usual:
            return {}
        own = {key: getattr(self, key) for key in CHOICES}
        return {
            key: value if isinstance(value, str) else ["-".join(map(str, tile)) for tile in value]
            for key, value in own.items()
            if value != getattr(usual, key)
        }

    def remarks(self) -> list[str]:
        return [remark(key, value) for key, value in self.changes().items()]

    def _changed(self, given: Mapping[Any, Any]) -> Self:
        if not (given and self.scrapyard_rings):
            return super()._changed(given)
        usual = {key: getattr(self, key) for key in CHOICES}
        chosen = read_choices(given, usual, self.notation.numbers_of)
        return self if chosen == usual else cast(Self, _shared(replace(self, **chosen)))


@lru_cache(maxsize=64)
def _shared(rules: TileRules) -> TileRules:
    """The first of equal rules, whose tables are built already."""
    return rules


_NUMBERS = ((1, 4, 9, 12), (2, 6, 7, 11), (3, 5, 8, 10))

LIMIT = TileRules(
    "limit",
    "Take it to the Limit!",
    numbers=_NUMBERS,
    main_rings=3,
    scrapyard_rings=1,  # the flower shape is assumed: no rulebook was to hand
    gold=((1, 2, 3), (4, 6, 5)),
    silver=((1, 2, 5), (1, 6, 3), (1, 6, 5), (4, 2, 3), (4, 2, 5), (4, 6, 3)),
    suns=tuple(
        (_NUMBERS[0][a], _NUMBERS[1][b], _NUMBERS[2][c])
        for a, b, c in product(range(_RANKS), repeat=3)
        if (a + b + c) % 2 == 0
    ),
)

EASY = TileRules("easy", "Take It Easy!", numbers=((1, 5, 9), (2, 6, 7), (3, 4, 8)), main_rings=2)
