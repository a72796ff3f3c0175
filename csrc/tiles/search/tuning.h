/* The constants that the caller gives a search. None of them changes an exact value. */
#ifndef LIMITX_TILES_TUNING_H
#define LIMITX_TILES_TUNING_H

/* Which of some candidates are kept: this many at most, within this much of the best. */
typedef struct {
    int most;
    double margin;
} Shortlist;

static const Shortlist ONLY_THE_BEST = {.most = 1};

/* Fitted to one network, and kept in its file. */
typedef struct {
    Shortlist depth_one, below_root; /* the cells evaluated for a tile, by their move scores */
    double move_score_worth;         /* in points, beside the evaluation, as depth 1 chooses */
    double default_budget;           /* in the units of deepening_cost() */
    /* The most that later_corrections() gives. Less of an error lasts into another phase. */
    double most_carried, most_carried_across_phases;
    /* The part of it that is given at depth 2, where no later mean takes out its noise. */
    double carried_at_depth_two;
    /* The part of what a depth changes in the best moves' values that holds for the others too. */
    double shared_correction;
} Tuning;

/* What the exact solvers can afford in one game, in empty cells. */
typedef struct {
    int default_cells; /* with no more, the default search is exact */
    int max_cells;     /* with more, an exact search is refused */
    int relaxed_cells; /* from this many on, relaxation.h pays; 0 where it does not apply */
    /* The same for a search with an aim, once the present tile is placed. */
    int aimed_depth_one_cells, aimed_default_cells, aimed_max_cells;
    /* What solving seven empty cells fills, in mebibytes, and its factor for each cell more. */
    double cache_size, tables_size, growth;
} Reach;

#endif
