"""The boards and tiles of Limit and Take It Easy. What they score is in the core's rules.h."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from limitx._model.rules import Rules

if TYPE_CHECKING:
    from limitx._families.tiles.notation import Notation

Stripes: TypeAlias = tuple[int, int, int]  # vertical, rising, falling

# The sizes of the arrays in the core's RuleBook.
_RANKS, _BONUS_SLOTS = 4, 8


@dataclass(frozen=True)
class TileRules(Rules):
    numbers: tuple[tuple[int, ...], ...]  # by direction, ascending; each combination is a tile
    # A board is a hexagon with this many rings round its centre; 0 for no board.
    main_rings: int
    scrapyard_rings: int = 0
    has_rays: bool = False
    gold: tuple[Stripes, ...] = ()
    silver: tuple[Stripes, ...] = ()

    def __hash__(self) -> int:
        return hash(self.game)  # cheap, as every hint looks its engine up by the rules

    @cached_property
    def notation(self) -> "Notation":
        from limitx._families.tiles.notation import Notation

        return Notation(self.game, self.book)

    @cached_property
    def book(self) -> bytes:
        """As the core takes them: the RuleBook of csrc/tiles/rules/rules.h."""
        numbers = b"".join(bytes(each).ljust(_RANKS, b"\0") for each in self.numbers)
        boards = bytes([self.main_rings, self.scrapyard_rings, self.has_rays])
        slots = [(*tile, tile in self.gold) for tile in self.gold + self.silver]
        slots += [(0, 0, 0, False)] * (_BONUS_SLOTS - len(slots))
        return b"".join([numbers, boards, *map(bytes, slots)])


LIMIT = TileRules(
    "limit",
    "Take it to the Limit!",
    numbers=((1, 4, 9, 12), (2, 6, 7, 11), (3, 5, 8, 10)),
    main_rings=3,
    scrapyard_rings=1,  # the flower shape is assumed: no rulebook was to hand
    has_rays=True,
    gold=((1, 2, 3), (4, 6, 5)),
    silver=((1, 2, 5), (1, 6, 3), (1, 6, 5), (4, 2, 3), (4, 2, 5), (4, 6, 3)),
)

EASY = TileRules("easy", "Take It Easy!", numbers=((1, 5, 9), (2, 6, 7), (3, 4, 8)), main_rings=2)
