/* Estimated answers: evaluates every move, then looks further and further behind the leading ones.
 */
#ifndef LIMITX_TILES_DEEPENING_H
#define LIMITX_TILES_DEEPENING_H

#include "tiles/search/lookahead.h"
#include "tiles/search/ranking.h"

/* The greatest depth, up to `depth`, that `budget` can pay for (in the units of deepening_cost();
 * may be INFINITY). */
int deepening_reach(const Rules *rules, const Position *position, int depth, double budget);

/* Ranks the ranking_cells(), up to `depth`; `budget` limits the moves deepened at each. A stop
 * leaves the last whole depth in `ranking`, and depth 1 is never cut short. Returns false when
 * stopped. */
bool deepening_rank(const Search *search, const Position *position, int tile, int depth,
                    double budget, Ranking *ranking);

/* The mean over the bag of deepening_rank()'s best value. Returns false when stopped. */
bool deepening_value(const Search *search, const Position *position, int depth, Verdict *verdict);

/* The work of searching one move to `depth`, in network nodes computed. It is a formula, not a
 * count, so that neither threads nor the cache can change how deep a search goes. */
double deepening_cost(const Rules *rules, const Position *position, int depth);

/* The first move of a ranking at depth 1, for far fewer evaluations. */
Move deepening_choose(const Search *search, const Position *position, int tile);

#endif
