/* Exact chances: expectimax to the end of the game, in integers, against rivals who place every
 * tile for their own highest mean. */
#ifndef LIMITX_TILES_SHOWDOWN_H
#define LIMITX_TILES_SHOWDOWN_H

#include "common/platform/status.h"
#include "tiles/search/ranking.h"
#include "tiles/table/table.h"

/* Fills a chance for each of `boards` in the player's seat; they have the rivals' bag. It writes
 * nothing unless it finishes, and `search` needs no cache of its own. */
Status showdown_chances(const Search *search, size_t cache_bytes, const Table *table,
                        const Position *boards, int board_count, Chance *chances);

#endif
