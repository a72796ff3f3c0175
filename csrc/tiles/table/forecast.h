/* Estimated chances for the player: decides which moves are played out, and on how many deals. */
#ifndef LIMITX_TILES_FORECAST_H
#define LIMITX_TILES_FORECAST_H

#include "common/platform/status.h"
#include "tiles/search/ranking.h"
#include "tiles/table/table.h"

typedef struct {
    double work; /* in the units of playouts_cost() */
    int depth;   /* of the rivals' means */
    size_t cache_bytes;
    bool solves_close; /* whether leaders that the margins cannot tell apart are solved exactly */
} Effort;

/* The player's board after each different move, by falling mean. They have the rivals' bag, and
 * more than HORIZON_CELLS empty. */
typedef struct {
    Position boards[MAX_CELLS];
    double means[MAX_CELLS];
    int count;
    uint64_t watched; /* these are counted as carefully as the best, wherever they rank */
    bool order_only;  /* the chances need only put the same move first, which may take no deals */
} Field;

/* Fills a chance for each of `field`. Of equal ones, the earlier leads. Writes nothing when it is
 * stopped. */
Status forecast_chances(const Search *search, const Effort *effort, const Table *table,
                        const Field *field, Chance *chances);

#endif
