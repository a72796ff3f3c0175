/* Each seat's share of the win if all play on for their highest mean, which treats them alike.
 * All boards have the same bag. Both calls write nothing unless they finish. */
#ifndef LIMITX_TILES_STANDINGS_H
#define LIMITX_TILES_STANDINGS_H

#include "tiles/table/forecast.h"

/* Over every order of the draws. */
Status standings_solve(const Search *search, size_t cache_bytes, const Table *table,
                       Chance *chances);

/* On common deals. More than HORIZON_CELLS are empty. */
Status standings_count(const Search *search, const Effort *effort, const Table *table,
                       Chance *chances);

#endif
