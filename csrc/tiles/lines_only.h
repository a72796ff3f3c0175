/* Short cuts for the exact solver where only main-board lines can still score: no bonus tile, ray
 * or ScrapYard is in play. Points then simply add up over the lines. */
#ifndef LIMITX_TILES_LINES_ONLY_H
#define LIMITX_TILES_LINES_ONLY_H

#include "tiles/orders.h"
#include "tiles/position.h"

bool lines_only_holds(const Rules *rules, const Outlook *outlook);

/* The parts of a placement's ceiling, for each of the cells given, in order. */
typedef struct {
    Total any_tile[SOLVER_MAX_CELLS];
    Total numbers[DIRECTIONS][RANKS][SOLVER_MAX_CELLS];
} LineCeilings;

/* `cells` holds every active cell. */
void lines_only_prepare(const Rules *rules, const Orders *orders, const Outlook *outlook,
                        CellSet cells, LineCeilings *ceilings);

/* No less than the Total after `tile` on one of those cells, counting what the placement earns. */
static inline Total lines_only_ceiling(const LineCeilings *ceilings, int tile, int place)
{
    Total total = ceilings->any_tile[place];
    for (int direction = 0; direction < DIRECTIONS; direction++)
        total += ceilings->numbers[direction][tile_rank(tile, direction)][place];
    return total;
}

#endif
