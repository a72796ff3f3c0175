/* What the play-outs of one board and its rivals came to. */
#ifndef LIMITX_TILES_RACE_H
#define LIMITX_TILES_RACE_H

#include "tiles/table/horizon.h"

/* One board on one deal. */
typedef struct {
    Shares shares;
    int16_t score; /* final, playing for the mean */
} Outcome;

typedef struct {
    const Outcome *outcomes; /* by deal; NULL for a target, which never moves */
    double mean;             /* as the search has it */
} Runner;

/* A board against all that it has to beat, on the first so many deals. */
typedef struct {
    Runner own, rivals[MAX_SEATS - 1];
    int rival_count;
    size_t deals;
    int cells, bag; /* how many were empty, and how many tiles left, when the deals began */
} Race;

#endif
