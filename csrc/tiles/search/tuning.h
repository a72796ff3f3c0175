/* What the search does differently in each game. None of it changes an exact value. */
#ifndef LIMITX_TILES_TUNING_H
#define LIMITX_TILES_TUNING_H

#include "tiles/network/network.h"

/* Which of some candidates are kept: this many at most, within this much of the best. */
typedef struct {
    int most;
    double margin;
} Shortlist;

static const Shortlist ONLY_THE_BEST = {.most = 1};

/* A later layout has sharper move scores, and costs more to evaluate. */
typedef struct {
    Shortlist depth_one, below_root; /* the cells evaluated for a tile, by their move scores */
    double move_score_worth;         /* in points, beside the evaluation, as depth 1 chooses */
    double default_budget;           /* in the units of deepening_cost() */
    /* The most that later_corrections() gives. Less of an error lasts into another phase. */
    double most_carried, most_carried_across_phases;
} LayoutTuning;

typedef struct {
    int default_exact_cells; /* with no more empty cells, the default search is exact */
    int max_exact_cells;     /* with more, an exact search is refused */
    int relaxed_cells;       /* from this many on, relaxation.h pays; 0 where it does not apply */
    /* The part of what a depth changes in the best moves' values that holds for the others too. */
    double shared_correction;
    LayoutTuning layouts[NEWEST_LAYOUT];
    /* What an exact search of seven empty cells fills, in mebibytes, and its factor for each more.
     */
    double exact_cache_size, exact_tables_size, exact_growth;
} Tuning;

const Tuning *tuning_for(const Rules *rules);

const LayoutTuning *tuning_for_network(const Network *network);

#endif
