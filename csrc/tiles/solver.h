/* The exact solver: expectimax to the end of the game, in integers.
 *
 * A Total is points to come, summed over every order in which the remaining cells' tiles can be
 * drawn. Dividing by the number of orders is the only rounding, so ties are true ties. Moves are
 * skipped only when a proven bound shows that another is at least as good. */
#ifndef LIMITX_TILES_SOLVER_H
#define LIMITX_TILES_SOLVER_H

#include "common/control.h"
#include "tiles/cache.h"

typedef int64_t Total;

/* Totals stay far below 2^62 up to here, in both games. */
enum { SOLVER_MAX_CELLS = 10, SOLVER_MAX_BAG = SOLVER_MAX_CELLS + MAX_TILES - MAX_CELLS };

/* Counts of drawing orders, by the number of empty cells. */
typedef struct {
    Total all[SOLVER_MAX_CELLS + 1];
    /* [cells][needed][supply]: those in which at least `needed` of `supply` given tiles come */
    Total enough[SOLVER_MAX_CELLS + 1][MAX_LINE_LENGTH + 1][MAX_TILES / SYMBOLS + 1];
} Orders;

/* One for each thread. */
typedef struct {
    const Rules *rules;
    const Orders *orders;
    const Cache *cache;
    Control *control;
    uint64_t nodes;
    bool stopped; /* once set, results mean nothing and are not cached */
} Solver;

/* Tiles that can no longer be told apart, by one of them and how many are in the bag. */
typedef struct {
    uint8_t tile, count;
} TileClass;

void orders_init(Orders *orders, const Rules *rules);

/* Returns how many classes the bag falls into. */
int solver_classify(const Rules *rules, const Outlook *outlook, TileClass *classes);

/* For a position with one empty cell, the Total over the tiles in the bag. */
Total solver_last_cell(const Rules *rules, const Position *position);

/* The Total after the best placement of `tile`, counting what that placement earns. */
Total solver_best_placement(Solver *solver, const Position *position, int tile);

#endif
