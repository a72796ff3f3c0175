/* No intrinsics: the compiler makes of this SSE2 on any x86-64, and NEON on Arm. */
#include <string.h>

#include "common/kernel.h"

#define LANES 4
#define TILE_ROWS 4
#define TILE_VECTORS 2
#define FIXED_TILE_ROWS 2
#define TARGET
#include "common/unrolling.h"

/* Left rolled up, which is the form that compilers vectorise. */
#define FOR_LANES _Pragma("GCC unroll 1") for (int i = 0; i < FIXED_BLOCK; i++)

typedef struct {
    int16_t lanes[FIXED_BLOCK];
} Shorts;

typedef struct {
    uint32_t lanes[FIXED_BLOCK]; /* unsigned, so that they may wrap */
} Sums;

SPECIALISED int16_t saturated(int32_t value)
{
    value = value > INT16_MAX ? INT16_MAX : value;
    return (int16_t)(value < INT16_MIN ? INT16_MIN : value);
}

SPECIALISED Shorts shorts_zero(void) { return (Shorts){{0}}; }
SPECIALISED void shorts_store(int16_t *out, Shorts block) { memcpy(out, &block, sizeof block); }

SPECIALISED Shorts shorts_load(const int16_t *in)
{
    Shorts block;
    memcpy(&block, in, sizeof block);
    return block;
}

SPECIALISED Shorts shorts_add(Shorts a, Shorts b)
{
    FOR_LANES
        a.lanes[i] = saturated(a.lanes[i] + b.lanes[i]);
    return a;
}

SPECIALISED Shorts shorts_relu(Shorts block)
{
    FOR_LANES
        block.lanes[i] = block.lanes[i] > 0 ? block.lanes[i] : 0;
    return block;
}

SPECIALISED Shorts shorts_share(Shorts block, int16_t share)
{
    FOR_LANES
        block.lanes[i] = (int16_t)(((block.lanes[i] * share >> (FIXED_SHARE_BITS - 1)) + 1) >> 1);
    return block;
}

SPECIALISED Sums sums_load(const int32_t *in)
{
    Sums sums;
    memcpy(&sums, in, sizeof sums);
    return sums;
}

SPECIALISED Sums sums_add_products(Sums sums, const int16_t *factors, const int16_t *weights)
{
    FOR_LANES
        sums.lanes[i] +=
            (uint32_t)(factors[0] * weights[2 * i]) + (uint32_t)(factors[1] * weights[2 * i + 1]);
    return sums;
}

SPECIALISED Shorts sums_narrow(Sums sums)
{
    Shorts block;
    FOR_LANES
        block.lanes[i] = saturated((int32_t)sums.lanes[i] >> FIXED_WEIGHT_BITS);
    return block;
}

#include "common/fixed_body.h"
#include "common/float_body.h"

const Kernel kernel_portable = {"portable", FLOAT_OPERATIONS, FIXED_OPERATIONS};
