/* The entry to searching: decides from the limits how a position is searched, and how far. */
#ifndef LIMITX_TILES_SEARCH_H
#define LIMITX_TILES_SEARCH_H

#include "common/platform/status.h"
#include "tiles/search/ranking.h"

enum { MAX_DEPTH = 64 };

/* Set at most one of depth, timed and exact; none asks for the default amount of work. */
typedef struct {
    int depth;
    bool timed;
    double seconds;
    bool exact;
    int threads;
    size_t cache_bytes; /* a cap */
    bool only_best;     /* a ranking may then leave out the other moves */
} Limits;

/* Whether these limits go straight to the exact solver, as a depth does that reaches the end: the
 * evaluation solves the last cell itself. `tile` is NO_TILE before the draw. */
bool search_solves(const Engine *engine, const Position *position, int tile, const Limits *limits);

/* Ranks every empty cell. `position` is simplified and has one; `tile` is in its bag. */
Status search_rank(const Engine *engine, const Position *position, int tile, const Limits *limits,
                   Control *control, Ranking *ranking, uint64_t *nodes);

/* The value before the draw. The board may be full. */
Status search_value(const Engine *engine, const Position *position, const Limits *limits,
                    Control *control, Verdict *verdict, uint64_t *nodes);

#endif
