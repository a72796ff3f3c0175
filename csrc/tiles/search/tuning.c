#include "tiles/search/tuning.h"

static const Tuning LIMIT = {.default_exact_cells = 6,
                             .max_exact_cells = 8,
                             .breadths = {{{9, 2.5}, {4, 1.6f}}, {{4, 1.4}, {3, 1}}},
                             .default_budgets = {6e6, 3e6},
                             .exact_cache_size = 4,
                             .exact_tables_size = 32,
                             .exact_growth = 16};

/* Its smaller bag gives fewer positions, and a formula spares it the tables. */
static const Tuning EASY = {.default_exact_cells = 8,
                            .max_exact_cells = 10,
                            .relaxed_cells = 7,
                            .breadths = {{{3, 1}, {4, 1.6f}}, {{3, .6}, {3, .8}}},
                            .default_budgets = {6e6, 6e6},
                            .exact_cache_size = .25,
                            .exact_growth = 8};

const Tuning *tuning_for(const Rules *rules) { return rules->scrapyard_cells ? &LIMIT : &EASY; }
