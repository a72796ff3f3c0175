/* The vectors that every 64-bit Arm has. */
#include "common/kernels/kernel.h"

#ifdef __aarch64__
#define TARGET
#define FIXED_TILE_ROWS 3
#include "common/kernels/neon_body.h"

typedef struct {
    int16x8_t low[SUM_VECTORS], high[SUM_VECTORS]; /* four 16-bit sums for each column */
} Partial;

#define partial_begin(sums) ((Partial){0})

SPECIALISED Partial partial_add(Partial partial, const Input *inputs, const Weight *weights)
{
    int8x16_t quads = four_quads(inputs);
    UNROLLED_FOR (v, SUM_VECTORS) {
        int8x16_t four_columns = vld1q_s8(weights + v * sizeof quads);
        partial.low[v] = vmlal_s8(partial.low[v], vget_low_s8(four_columns), vget_low_s8(quads));
        partial.high[v] = vmlal_high_s8(partial.high[v], four_columns, quads);
    }
    return partial;
}

SPECIALISED Sums partial_end(Sums sums, Partial partial)
{
    UNROLLED_FOR (v, SUM_VECTORS)
        sums.of[v] =
            (Ints)vpadalq_s16((int32x4_t)sums.of[v], vpaddq_s16(partial.low[v], partial.high[v]));
    return sums;
}

#include "common/kernels/products.h"

const Kernel kernel_neon = {"neon", false, FIXED_QUADS, FLOAT_OPERATIONS, FIXED_OPERATIONS};
#endif
