/* What a board can come to, whatever the draws. */
#ifndef LIMITX_TILES_BOUNDS_H
#define LIMITX_TILES_BOUNDS_H

#include "tiles/exact/ceiling.h"
#include "tiles/table/table.h"

/* Draws that always bring what is needed. Under them the solver's ceiling on the mean bounds every
 * single game. */
static inline void bounds_init(DrawOrders *wishes)
{
    wishes->all[1] = 1;
    for (int needed = 0; needed <= MAX_LINE_LENGTH; needed++)
        for (int supply = 0; supply <= MAX_TILES / SYMBOLS; supply++)
            wishes->enough[1][needed][supply] = needed <= supply;
}

static inline int bounds_highest(const Rules *rules, const DrawOrders *wishes,
                                 const Position *board)
{
    return position_banked(board) + (int)ceiling_of(rules, wishes, &board->outlook, 1);
}

typedef enum { LOST, OPEN, WON } Result;

/* For `board` in the player's seat. OPEN wherever the ceilings prove nothing. */
Result bounds_result(const Rules *rules, const DrawOrders *wishes, const Table *table,
                     const Position *board);

/* Whether some tiles of the bag, on some cells, bring the board to `score`: WON if they do, and
 * OPEN if the search ran out of `steps` first. It takes those that it makes off them. */
Result bounds_reach(const Rules *rules, const DrawOrders *wishes, const Position *board, int score,
                    int *steps);

#endif
