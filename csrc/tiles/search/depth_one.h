/* Depth 1: of the cells with the best move scores, the move is the one whose evaluation and score
 * are best together. A game needs no more than that, and so skips most evaluations. */
#ifndef LIMITX_TILES_DEPTH_ONE_H
#define LIMITX_TILES_DEPTH_ONE_H

#include "tiles/search/lookahead.h"
#include "tiles/search/ranking.h"

/* The move and its value. Quickest when `lookahead` last chose the move that led to `position`. */
Candidate depth_one_choose(Lookahead *lookahead, const Position *position, int tile);

/* Ranks all of ranking_cells(), with depth_one_choose()'s move first, and by the numbers that it
 * chose by. A cell that it passed over for its move score has its evaluation, but stands at least
 * as far behind as that score put it. */
void depth_one_rank(Lookahead *lookahead, const Position *position, int tile, Ranking *ranking);

#endif
