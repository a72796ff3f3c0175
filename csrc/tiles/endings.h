/* Counts the last three turns of any position, bonus tiles, rays and ScrapYard included.
 *
 * What the last tiles earn depends on the boards alone; the bag only says which of them can come.
 * A search meets the same boards with many bags, so it tabulates each once. */
#ifndef LIMITX_TILES_ENDINGS_H
#define LIMITX_TILES_ENDINGS_H

#include <stddef.h>

#include "common/kernel.h"
#include "tiles/orders.h"
#include "tiles/position.h"

enum { ENDING_CELLS = 3 };

/* The tables of one thread in one search. When they are full, they start afresh. */
typedef struct Endings Endings;

/* Every later bag must be part of `bag`. Takes `bytes`, or half a mebibyte if that is more. NULL
 * when out of memory; otherwise release it with free(). */
Endings *endings_new(const Rules *rules, const Kernel *kernel, TileSet bag, size_t bytes);

/* The Total of a simplified position with ENDING_CELLS empty cells. */
Total endings_total(Endings *endings, const Position *position);

#endif
