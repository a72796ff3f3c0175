/* Exact answers: shares the solver's work among threads. Both calls return false when stopped. */
#ifndef LIMITX_TILES_ENDGAME_H
#define LIMITX_TILES_ENDGAME_H

#include "tiles/ranking.h"

/* Ranks the distinct cells. */
bool endgame_rank(const Search *search, const Position *position, int tile, Ranking *ranking);

bool endgame_value(const Search *search, const Position *position, Verdict *verdict);

#endif
