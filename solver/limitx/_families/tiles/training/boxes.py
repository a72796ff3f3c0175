"""The rules of each training game, for a network that is to play every box of Limit."""

from dataclasses import replace
from itertools import product
from random import Random

from limitx._families.tiles.box import MOST_BONUS_TILES, WAYS
from limitx._families.tiles.rules import TileRules

_USUAL_SHARE = 0.6  # of all games
# In the others, the chance that each of these is changed.
_BONUS_TILES, _SUNS, _WAY_OF_SCORING = 0.6, 0.2, 0.4


def box_for(usual: TileRules, seed: int, number: int) -> TileRules:
    vertical, rising, falling = usual.numbers
    rng, tiles = Random(f"box/{seed}/{number}"), list(product(vertical, rising, falling))
    if not usual.scrapyard_rings or rng.random() < _USUAL_SHARE:
        return usual
    box = usual
    if rng.random() < _BONUS_TILES:
        # Published accounts agree on how many there are, so most boxes keep those counts.
        kind, bonus, golds = rng.random(), rng.sample(tiles, MOST_BONUS_TILES), len(usual.gold)
        if kind < 0.2:
            bonus = rng.sample(usual.gold + usual.silver, MOST_BONUS_TILES)
        elif kind < 0.4:
            bonus = bonus[: rng.randint(0, MOST_BONUS_TILES)]
            golds = rng.randint(0, len(bonus))
        box = replace(box, gold=tuple(bonus[:golds]), silver=tuple(bonus[golds:]))
    if rng.random() < _SUNS:
        box = replace(box, suns=tuple(rng.sample(tiles, len(usual.suns))))
    rays, scrapyard = (ways[rng.random() < _WAY_OF_SCORING] for ways in WAYS.values())
    return replace(box, rays=rays, scrapyard=scrapyard)
