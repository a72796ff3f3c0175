/* The common deals on which all boards of a table are played out. They depend on the bag alone. */
#ifndef LIMITX_TILES_DEALS_H
#define LIMITX_TILES_DEALS_H

#include <stddef.h>

#include "tiles/rules/rules.h"

/* Fills `tiles` with the whole bag, which holds two or more, in the order of that deal.
 *
 * The deals come in Latin squares: in each, every tile is drawn once on every turn, so the luck of
 * single tiles cancels. No first two tiles come again before all pairs have come. */
void deals_draw(TileSet bag, size_t deal, uint8_t *tiles);

#endif
