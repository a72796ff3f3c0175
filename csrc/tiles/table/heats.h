/* The player's boards after several moves, played out against the rivals on common deals. The
 * rivals are played once for each deal, whatever the move. */
#ifndef LIMITX_TILES_HEATS_H
#define LIMITX_TILES_HEATS_H

#include "common/platform/status.h"
#include "tiles/table/bounds.h"
#include "tiles/table/estimate.h"

typedef struct {
    Position board;
    double mean;
    Outcome *outcomes; /* by deal */
    size_t deals;      /* played so far */
} Entrant;

typedef struct {
    const Search *search;
    Table table; /* the rivals have the entrants' bag */
    DrawOrders wishes;
    Cache choices;
    Entrant entrants[MAX_CELLS], rivals[MAX_SEATS - 1];
    int entrant_count;
    Position *horizons; /* [deal][rival] */
    size_t most_deals;
} Heats;

/* With no entrants yet. `depth` is that of the rivals' means. NULL when out of memory. */
Heats *heats_new(const Search *search, size_t cache_bytes, const Table *table, size_t most_deals,
                 int depth);
void heats_free(Heats *heats);

/* Plays the `chosen` entrants on the first so many deals, where they have not been yet. */
Status heats_play(Heats *heats, uint64_t chosen, size_t deals);

/* Of an entrant that has been played. */
Race heats_race(const Heats *heats, int entrant);

/* Whether the entrant could have won one of the rivals' deals with hindsight; as bounds_reach(). */
Result heats_could_win(const Heats *heats, int entrant, int steps);

#endif
