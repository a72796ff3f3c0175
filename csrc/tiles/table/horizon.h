/* The last three turns of a deal, counted over every order of the draws: what a board wins by
 * playing on for the mean, and what by playing for the aim. */
#ifndef LIMITX_TILES_HORIZON_H
#define LIMITX_TILES_HORIZON_H

#include "tiles/table/futures.h"

typedef struct {
    float for_mean, for_aim;
} Shares;

/* Fills `shares` for each of `boards` in the player's seat. All boards, those of `table` too, have
 * HORIZON_CELLS empty and the same bag. */
void horizon_count(Solver *solver, const DrawOrders *wishes, const Table *table,
                   const Position *boards, int board_count, Shares *shares);

#endif
