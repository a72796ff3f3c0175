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

typedef int16x8_t Half;
#define half_fill vdupq_n_s16
#define half_load vld1q_s16
#define half_store vst1q_s16
#define half_add vqaddq_s16
#define half_max vmaxq_s16
#define half_min vminq_s16
#define half_share vqrdmulhq_s16
#define half_shift_left vshlq_n_s16
#include "common/kernels/halved_shorts.h"

typedef struct {
    int32x4_t low[HALVES], high[HALVES];
} Sums;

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
