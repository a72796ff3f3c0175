/* All that the rivals will do. They play for their own mean, so their scores depend on the order of
 * the tiles alone, and are worked out once for all of the player's moves. */
#ifndef LIMITX_TILES_FUTURES_H
#define LIMITX_TILES_FUTURES_H

#include "tiles/search/ranking.h"
#include "tiles/table/last_draws.h"

/* The rivals' boards after some draws. Orders that leave the same boards share one. */
typedef struct Future {
    struct Future *next_in_bucket;
    TileSet bag;
    Position rivals[MAX_SEATS - 1];
    uint32_t number;                      /* from 1 */
    int lowest_bar, highest_bar;          /* of the scores to beat that can come of it */
    struct Future *after[SOLVER_MAX_BAG]; /* [place in the bag], with more than LAST_CELLS empty */
    Bars bars[];                          /* with no more than that */
} Future;

typedef struct {
    const Future *root;
    Future **buckets;
    uint32_t count;
} Futures;

/* All boards have the same bag. False when out of memory or stopped; free them either way. */
bool futures_init(Futures *futures, Solver *solver, const Table *table);
void futures_free(Futures *futures);

static inline Solver futures_solver(const Search *search, const Cache *means)
{
    const Engine *engine = search->engine;
    return (Solver){.rules = engine->network.rules,
                    .kernel = engine->network.kernel,
                    .orders = &engine->orders,
                    .cache = means,
                    .control = search->control};
}

/* Places `tile` on the cell with the highest exact mean, and on the lowest of equals. */
Position futures_play_for_mean(Solver *solver, const Position *board, int tile);

#endif
