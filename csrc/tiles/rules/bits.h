/* Sets of tiles, cells and lines, one bit for each. */
#ifndef LIMITX_TILES_BITS_H
#define LIMITX_TILES_BITS_H

#include <stddef.h>
#include <stdint.h>

#include "common/platform/random.h"

typedef uint64_t TileSet;
typedef uint64_t CellSet;
typedef uint32_t LineSet;

static inline uint64_t bit(int index) { return (uint64_t)1 << index; }
static inline int has(uint64_t set, int index) { return (int)(set >> index & 1); }
static inline int count(uint64_t set) { return __builtin_popcountll(set); }
/* `set` must not be empty. */
static inline int first(uint64_t set) { return __builtin_ctzll(set); }

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }

/* Declares `member` and runs the next statement for each one in `set`, lowest first. */
#define FOR_EACH(member, set)                                                                      \
    for (uint64_t member##_rest = (set); member##_rest; member##_rest &= member##_rest - 1)        \
        for (int member = first(member##_rest), member##_once = 1; member##_once; member##_once = 0)

/* The member that has `place` lower ones. */
static inline int member_at(uint64_t set, size_t place)
{
    for (; place; place--)
        set &= set - 1;
    return first(set);
}

/* `set` must not be empty. */
static inline int random_member(Random *random, uint64_t set)
{
    return member_at(set, (size_t)random_below(random, count(set)));
}

#endif
