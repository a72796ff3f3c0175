/* Where only lines can still score and the bag is as small as Take It Easy's, the last three turns
 * are counted in closed form, which is faster still than endings.h. */
#ifndef LIMITX_TILES_LAST_FOUR_H
#define LIMITX_TILES_LAST_FOUR_H

#include "common/kernel.h"
#include "tiles/lanes.h"
#include "tiles/orders.h"
#include "tiles/position.h"

enum { LAST_CELLS = 4, LAST_TILES = VECTOR_LANES - LAST_CELLS, BROKEN = 2 };

/* One number with which one line can still be completed. */
typedef struct {
    /* [whether the tile placed shows that number, or BROKEN]. A lane for each tile, with the points
     * if it shows it; then the points times the ways to draw 0, 1, 2 and 3 such tiles in order. */
    Lanes worth[BROKEN + 1];
    uint16_t tiles;            /* the lanes that show it */
    uint8_t cells;             /* the empty ones; bit i is the i-th */
    uint8_t after[LAST_CELLS]; /* the same, once the i-th is gone */
} Prospect;

/* A position with LAST_CELLS empty cells and LAST_TILES in the bag. */
typedef struct {
    Prospect prospects[LAST_CELLS * DIRECTIONS * RANKS];
    int prospect_count;
    CellSet empty;
    TileSet bag;
} LastFour;

void last_four_init(LastFour *last, const Rules *rules, const Outlook *outlook);

/* The Total after `tile` on `cell`, counting what the placement earns. */
Total last_four_total(const LastFour *last, const Kernel *kernel, int tile, int cell);

#endif
