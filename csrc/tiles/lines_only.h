/* Short cuts for the exact solver where only main-board lines can still score: no bonus tile, ray
 * or ScrapYard is in play. Points then simply add up over the lines. */
#ifndef LIMITX_TILES_LINES_ONLY_H
#define LIMITX_TILES_LINES_ONLY_H

#include "tiles/orders.h"
#include "tiles/position.h"

/* One number with which one line can still be completed. */
typedef struct {
    CellSet cells; /* the empty ones */
    TileSet tiles; /* in the bag */
    int points;
} Prospect;

typedef struct {
    Prospect items[MAX_LINES * RANKS];
    int count;
} Prospects;

/* False when more than lines can still score. */
bool lines_only_list(const Rules *rules, const Outlook *outlook, Prospects *prospects);

/* For `tile` on each empty cell, fills ceilings[cell] with no less than the Total after it,
 * counting what the placement earns. */
void lines_only_ceilings(const Orders *orders, const Outlook *outlook, const Prospects *prospects,
                         int tile, Total *ceilings);

#endif
