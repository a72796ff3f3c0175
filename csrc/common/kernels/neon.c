/* The vectors that every 64-bit Arm has. */
#include "common/kernels/kernel.h"

#ifdef __aarch64__
#include <arm_neon.h>
#include <string.h>

#define LANES 4
#define TILE_ROWS 4
#define TILE_VECTORS 4
#define FIXED_TILE_ROWS 5
#define FIXED_TILE_BLOCKS 1
#define TARGET
#include "common/kernels/unrolling.h"

enum { SHORT_LANES = 8, HALVES = FIXED_BLOCK / SHORT_LANES };

typedef struct {
    int16x8_t halves[HALVES];
} Shorts;

typedef struct {
    int32x4_t low[HALVES], high[HALVES];
} Sums;

SPECIALISED Shorts shorts_fill(int16_t value)
{
    return (Shorts){{vdupq_n_s16(value), vdupq_n_s16(value)}};
}

SPECIALISED Shorts shorts_load(const int16_t *in)
{
    return (Shorts){{vld1q_s16(in), vld1q_s16(in + SHORT_LANES)}};
}

SPECIALISED void shorts_store(int16_t *out, Shorts block)
{
    UNROLLED_FOR (h, HALVES)
        vst1q_s16(out + h * SHORT_LANES, block.halves[h]);
}

SPECIALISED Shorts shorts_add(Shorts a, Shorts b)
{
    UNROLLED_FOR (h, HALVES)
        a.halves[h] = vqaddq_s16(a.halves[h], b.halves[h]);
    return a;
}

SPECIALISED Shorts shorts_max(Shorts a, Shorts b)
{
    UNROLLED_FOR (h, HALVES)
        a.halves[h] = vmaxq_s16(a.halves[h], b.halves[h]);
    return a;
}

SPECIALISED Shorts shorts_min(Shorts a, Shorts b)
{
    UNROLLED_FOR (h, HALVES)
        a.halves[h] = vminq_s16(a.halves[h], b.halves[h]);
    return a;
}

SPECIALISED Shorts shorts_as_shares(Shorts gates)
{
    UNROLLED_FOR (h, HALVES)
        gates.halves[h] = vshlq_n_s16(gates.halves[h], FIXED_GATE_SHIFT);
    return gates;
}

SPECIALISED Shorts shorts_share(Shorts block, Shorts shares)
{
    UNROLLED_FOR (h, HALVES)
        block.halves[h] = vqrdmulhq_s16(block.halves[h], shares.halves[h]);
    return block;
}

SPECIALISED Sums sums_load(const int32_t *in)
{
    Sums sums;
    UNROLLED_FOR (h, HALVES) {
        sums.low[h] = vld1q_s32(in + h * SHORT_LANES);
        sums.high[h] = vld1q_s32(in + h * SHORT_LANES + LANES);
    }
    return sums;
}

/* One instruction adds one term to four columns, so the two terms' weights lie apart. */
SPECIALISED Sums sums_add_products(Sums sums, const int16_t *factors, const int16_t *weights)
{
    uint32_t both;
    memcpy(&both, factors, sizeof both);
    int16x4_t pair = vcreate_s16(both);
    Shorts first = shorts_load(weights), second = shorts_load(weights + FIXED_BLOCK);
    UNROLLED_FOR (h, HALVES) {
        sums.low[h] = vmlal_lane_s16(sums.low[h], vget_low_s16(first.halves[h]), pair, 0);
        sums.high[h] = vmlal_high_lane_s16(sums.high[h], first.halves[h], pair, 0);
        sums.low[h] = vmlal_lane_s16(sums.low[h], vget_low_s16(second.halves[h]), pair, 1);
        sums.high[h] = vmlal_high_lane_s16(sums.high[h], second.halves[h], pair, 1);
    }
    return sums;
}

SPECIALISED Shorts sums_narrow(Sums sums)
{
    Shorts block;
    UNROLLED_FOR (h, HALVES)
        block.halves[h] = vqshrn_high_n_s32(vqshrn_n_s32(sums.low[h], FIXED_WEIGHT_BITS),
                                            sums.high[h], FIXED_WEIGHT_BITS);
    return block;
}

#include "common/kernels/fixed_body.h"
#include "common/kernels/float_body.h"
#include "common/kernels/paired_products.h"

const Kernel kernel_neon = {"neon", false, FIXED_BY_BLOCK, FLOAT_OPERATIONS, FIXED_OPERATIONS};
#endif
