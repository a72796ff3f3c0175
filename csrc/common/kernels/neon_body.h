/* What the two kernels for 64-bit Arm share: all but their partial sums. The including file defines
 * TARGET. */
#include <arm_neon.h>

#define LANES 4
#define TILE_ROWS 4
#define TILE_VECTORS 4
#define FIXED_TILE_BLOCKS 1

typedef int16x8_t Half;
#define half_fill vdupq_n_s16
#define half_load vld1q_s16
#define half_store vst1q_s16
#define half_add vqaddq_s16
#define half_max vmaxq_s16
#define half_min vminq_s16
#define half_abs vabsq_s16
#define half_larger(a, b) ((Half)vmaxq_u16((uint16x8_t)(a), (uint16x8_t)(b)))
#define half_greatest(a) vmaxvq_u16((uint16x8_t)(a))
#define half_share vqrdmulhq_s16
#define half_shift_left vshlq_n_s16
#include "common/kernels/halved_shorts.h"
#include "common/kernels/quads.h"
#include "common/kernels/sums.h"

SPECIALISED void shorts_store_inputs(Input *out, Shorts a, Shorts b)
{
    Shorts both[] = {a, b};
    UNROLLED_FOR (i, 2) {
        int8x16_t steps = vmovn_high_s16(vmovn_s16(both[i].halves[0]), both[i].halves[1]);
        vst1q_s8((int8_t *)out + i * SHORT_COLUMNS, steps);
    }
}

SPECIALISED int8x16_t four_quads(const Input *inputs)
{
    return vreinterpretq_s8_s32(vdupq_n_s32(load_quad(inputs)));
}

SPECIALISED void sums_store(int16_t *out, Sums sums)
{
    UNROLLED_FOR (h, HALVES)
        half_store(out + h * SHORT_LANES, vqmovn_high_s32(vqmovn_s32((int32x4_t)sums.of[2 * h]),
                                                          (int32x4_t)sums.of[2 * h + 1]));
}

#include "common/kernels/fixed_body.h"
#include "common/kernels/float_body.h"
