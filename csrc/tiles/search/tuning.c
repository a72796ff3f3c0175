#include "tiles/search/tuning.h"

static const Tuning LIMIT = {.default_exact_cells = 6,
                             .max_exact_cells = 8,
                             .shared_correction = .8,
                             .layouts = {{{9, 2.5}, {4, 1.6f}, 0, 6e6, 1.5, 1.5},
                                         {{4, 1.4}, {3, 1}, 0, 3e6, 1.5, 1.5},
                                         {{4, 1}, {3, 1}, 1, 3.5e6, 2.5, 1.2}},
                             .exact_cache_size = 4,
                             .exact_tables_size = 32,
                             .exact_growth = 16};

/* Its smaller bag gives fewer positions, and a formula spares it the tables. */
static const Tuning EASY = {.default_exact_cells = 8,
                            .max_exact_cells = 10,
                            .relaxed_cells = 7,
                            .shared_correction = .5,
                            .layouts = {{{3, 1}, {4, 1.6f}, 0, 6e6, 1.5, 1.5},
                                        {{3, .6}, {3, .8}, 0, 6e6, 1.5, 1.5},
                                        {{3, .8}, {3, .8}, .4, 6e6, 1.5, .6}},
                            .exact_cache_size = .25,
                            .exact_growth = 8};

const Tuning *tuning_for(const Rules *rules) { return rules->scrapyard_cells ? &LIMIT : &EASY; }

const LayoutTuning *tuning_for_network(const Network *network)
{
    return &tuning_for(network->rules)->layouts[network->shape.layout - 1];
}
