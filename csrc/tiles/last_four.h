/* Where only lines can still score, the last three turns are counted rather than played. The exact
 * solver spends most of its time here. */
#ifndef LIMITX_TILES_LAST_FOUR_H
#define LIMITX_TILES_LAST_FOUR_H

#include "common/kernel.h"
#include "tiles/orders.h"
#include "tiles/position.h"

enum {
    LAST_CELLS = 4,
    TILE_LANES = 16,
    TILE_VECTORS = (LAST_CELLS + MAX_TILES - MAX_CELLS + TILE_LANES - 1) / TILE_LANES
};

/* A number for each tile in the bag. No cell earns 256 points, which keeps all within 16 bits. */
typedef int16_t TileLanes __attribute__((vector_size(2 * TILE_LANES)));
typedef union {
    TileLanes vectors[TILE_VECTORS];
    int16_t of[TILE_VECTORS * TILE_LANES];
} ByTile;

/* A position with four empty cells. */
typedef struct {
    ByTile showing[DIRECTIONS * RANKS]; /* all bits set for the tiles with this number */
    CellSet empty;
    TileSet bag;
    struct {
        uint8_t cells; /* bit i is the i-th empty one */
        uint8_t number, supply, points;
    } lines[LAST_CELLS * DIRECTIONS * RANKS]; /* once for each number that can complete it */
    int line_count;
} LastFour;

void last_four_init(LastFour *last, const Rules *rules, const Outlook *outlook);

/* The Total after `tile` on `cell`, counting what the placement earns. */
Total last_four_total(const LastFour *last, const Kernel *kernel, int tile, int cell);

#endif
