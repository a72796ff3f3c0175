/* Network arithmetic in 16-bit fixed point, which is twice as fast as floats.
 *
 * Sums of rows saturate, and are taken in one order; sums of products are 32 bits wide and wrap.
 * Both are defined for any input, so every kernel gives the same bits. */
#ifndef LIMITX_COMMON_FIXED_H
#define LIMITX_COMMON_FIXED_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FIXED_BLOCK = 16,       /* every width is a multiple of this */
    FIXED_STATE_BITS = 9,   /* behind the point: states reach 64 */
    FIXED_WEIGHT_BITS = 12, /* weights reach 8 */
    FIXED_SHARE_BITS = 15,
    /* A gate is half of a state, so it has one more bit behind the point. It stops short of plus
     * and minus one, which a share could not hold. */
    FIXED_GATE_BITS = FIXED_STATE_BITS + 1,
    FIXED_WIDEST_GATE = (1 << FIXED_GATE_BITS) - 1,
    FIXED_GATE_SHIFT = FIXED_SHARE_BITS - FIXED_GATE_BITS
};

/* Row i starts at data[i * pitch]. */
typedef struct {
    int16_t *data;
    int pitch;
} FixedRows;

typedef struct {
    const int16_t *weights; /* placed by fixed_weight_index() */
    const int32_t *biases;  /* with the bits of a state times a weight; they hold the rounding */
    int terms, width;
} FixedLayer;

typedef enum {
    FIXED_PAIRED,   /* block by block, with two terms side by side, as one instruction takes them */
    FIXED_BY_BLOCK, /* block by block, and within one, term by term */
    FIXED_BY_COLUMN /* all the terms of a column together */
} FixedOrder;

static inline size_t fixed_weight_index(FixedOrder order, int terms, int term, int column)
{
    if (order == FIXED_BY_COLUMN)
        return (size_t)(column * terms + term);
    int block = column / FIXED_BLOCK, lane = column % FIXED_BLOCK;
    if (order == FIXED_BY_BLOCK)
        return (size_t)((block * terms + term) * FIXED_BLOCK + lane);
    return (size_t)((block * terms + (term & ~1)) * FIXED_BLOCK + 2 * lane + (term & 1));
}

/* Rounds to `bits` behind the point, and clamps to plus or minus `most`, a NaN included. */
static inline int32_t fixed_round(float value, int bits, float most)
{
    float scaled = value * (float)(1 << bits);
    scaled = scaled < most ? scaled : most;
    scaled = scaled > -most ? scaled : -most;
    return (int32_t)(scaled + copysignf(.5f, scaled));
}

#endif
