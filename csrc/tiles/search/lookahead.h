/* Depth-limited expectimax on one thread, over the cells that the network thinks worth trying.
 * Every value here is an expected final score, and a pure function of the position and the depth.
 */
#ifndef LIMITX_TILES_LOOKAHEAD_H
#define LIMITX_TILES_LOOKAHEAD_H

#include "common/platform/control.h"
#include "tiles/cache/cache.h"
#include "tiles/exact/totals.h"
#include "tiles/network/network.h"
#include "tiles/search/tuning.h"

typedef struct Engine {
    Network network;
    DrawOrders orders;
    Tuning tuning;
    Reach reach;
    const struct Engine *deputy; /* for long play-outs at a table: this one, or a faster one */
} Engine;

/* One for each thread. */
typedef struct {
    Activations activations[2]; /* one to work in, and one that lookahead_keep() has set aside */
    int working;
    const Engine *engine;
    const Tuning *tuning;
    const Cache *cache;
    Control *control;
    uint64_t nodes;
    bool stopped; /* once set, results mean nothing and are not cached */
} Lookahead;

typedef struct {
    int cell;
    double value;
} Candidate;

void lookahead_init(Lookahead *lookahead, const Engine *engine, const Cache *cache,
                    Control *control);

/* The nearest to `value` that is no less than the points banked, and under the solver's ceiling. */
double engine_within_bounds(const Engine *engine, const Position *position, double value);

/* The network's estimate, held under the solver's ceiling; exact with one empty cell or none. */
double lookahead_evaluate(Lookahead *lookahead, const Position *position);

/* Keeps the last evaluation's work from the next ones, in case that position's moves are scored. */
static inline void lookahead_keep(Lookahead *lookahead) { lookahead->working ^= 1; }

/* Evaluates `tile` on each of `cells`, in their order. Returns the index of the first best. */
int lookahead_evaluate_cells(Lookahead *lookahead, const Position *position, int tile,
                             CellSet cells, Candidate *candidates);

void lookahead_score_moves(Lookahead *lookahead, const Position *position, MoveScores *scores);

/* Lists `cells`, which are among those of `scores`, with their move score for `tile` as the value.
 * Returns how many there are. */
int lookahead_list_by_score(const Lookahead *lookahead, const Position *position,
                            const MoveScores *scores, int tile, CellSet cells,
                            Candidate *candidates);

/* Brings the shortlist to the front, best first. Returns its length: at least one. */
int lookahead_shortlist(Candidate *candidates, int length, Shortlist shortlist);

/* Evaluates the shortlist of the cells for `tile`, by falling move score, and returns its length.
 * `best` gets the index of the first with the highest value. */
int lookahead_try_shortlist(Lookahead *lookahead, const Position *position,
                            const MoveScores *scores, int tile, Shortlist shortlist,
                            Candidate *candidates, int *best);

/* The value once `tile` is drawn, looking `depth` >= 1 decisions ahead. */
double lookahead_best(Lookahead *lookahead, const Position *position, const MoveScores *scores,
                      int tile, int depth);

/* The mean of lookahead_best() over the bag; the evaluation at depth 0. At depth 1 it goes on past
 * that mean, away from the evaluation. */
double lookahead_expect(Lookahead *lookahead, const Position *position, int depth);

#endif
