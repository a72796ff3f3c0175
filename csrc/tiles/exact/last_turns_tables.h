/* Counts the last three turns of any position, bonus tiles, rays and ScrapYard included.
 *
 * What the last tiles earn depends on the boards alone; the bag only says which of them can come.
 * A search meets the same boards with many bags, so it tabulates each once. */
#ifndef LIMITX_TILES_LAST_TURNS_TABLES_H
#define LIMITX_TILES_LAST_TURNS_TABLES_H

#include <stddef.h>

#include "common/kernels/kernel.h"
#include "tiles/exact/totals.h"
#include "tiles/rules/position.h"

enum { TABLE_CELLS = 3 };

/* The tables of one thread in one search. When they are full, they start afresh. */
typedef struct Tables Tables;

/* Every later bag must be part of `bag`. Takes `bytes`, or half a mebibyte if that is more. NULL
 * when out of memory; otherwise release it with memory_free(). */
Tables *tables_new(const Rules *rules, const Kernel *kernel, TileSet bag, size_t bytes);

/* The Total of a simplified position with TABLE_CELLS empty cells, if it exceeds `floor`.
 * Otherwise anything from that Total up to `floor`. */
Total tables_total(Tables *tables, const Position *position, Total floor);

/* How often they have been full. */
size_t tables_restarts(const Tables *tables);

#endif
