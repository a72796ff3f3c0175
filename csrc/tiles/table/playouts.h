/* Plays a board through a deal, quickly and for the mean. */
#ifndef LIMITX_TILES_PLAYOUTS_H
#define LIMITX_TILES_PLAYOUTS_H

#include "tiles/search/ranking.h"

/* The last turns of a deal are not sampled, but counted over every order of the draws. */
enum { HORIZON_CELLS = 3 };

/* Starts the lookahead that plays out boards as full as this one. */
void playouts_start(Lookahead *lookahead, const Search *search, const Position *board);

/* The board once HORIZON_CELLS are left; it has more. Equal boards are played alike. `choices`
 * holds the cells chosen so far, as the deals of an ending begin in the same ways. */
Position playouts_to_horizon(Lookahead *lookahead, const Cache *choices, Position board,
                             const uint8_t *tiles);

/* Places the tile on the cell that has so many better ones by their move scores, or the worst. */
void playouts_deviate(Lookahead *lookahead, Position *board, int tile, int better);

/* The final score of a board at the horizon, whose last tiles these are. */
int playouts_finish(Solver *solver, const Position *board, const uint8_t *last_tiles);

/* The mean final score, found in the same way for all boards, so that their gaps hold. */
double playouts_mean(const Search *search, const Position *board, int depth);

/* The work of one board on one deal, in about microseconds with AVX2. */
double playouts_cost(const Rules *rules, int cells);

/* So many deals, but at least enough to tell their spread, and no more than are of use. */
size_t playouts_deals(const Position *board, double affordable);

#endif
