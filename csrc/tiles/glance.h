/* Depth 1: the move is the best evaluation among the cells with the most promise. A game needs no
 * more than that, and so skips most evaluations. */
#ifndef LIMITX_TILES_GLANCE_H
#define LIMITX_TILES_GLANCE_H

#include "tiles/lookahead.h"

/* The move and its value. Quickest when `lookahead` last chose the move that led to `position`. */
Candidate glance_choose(Lookahead *lookahead, const Position *position, int tile);

/* Fills `candidates` for all of ranking_cells(). The value of a cell that glance_choose() skips is
 * held below that of its move. */
void glance_at_all(Lookahead *lookahead, const Position *position, int tile, Candidate *candidates);

#endif
