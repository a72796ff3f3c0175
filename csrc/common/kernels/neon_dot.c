/* For the Arm CPUs that have a dot product of bytes, which is most since 2018. */
#include "common/kernels/kernel.h"

#ifdef __aarch64__
#ifdef __clang__
#define TARGET __attribute__((target("dotprod")))
#else
#define TARGET __attribute__((target("arch=armv8.2-a+dotprod")))
#endif
#define FIXED_TILE_ROWS 5
#include "common/kernels/neon_body.h"

typedef Sums Partial;
#define partial_begin(sums) (sums)
#define partial_end(sums, partial) (partial)

SPECIALISED Partial partial_add(Partial partial, const Input *inputs, const Weight *weights)
{
    int8x16_t quads = four_quads(inputs);
    UNROLLED_FOR (v, SUM_VECTORS)
        partial.of[v] =
            (Ints)vdotq_s32((int32x4_t)partial.of[v], vld1q_s8(weights + v * sizeof quads), quads);
    return partial;
}

#include "common/kernels/products.h"

const Kernel kernel_neon_dot = {"neon-dot", false, FIXED_QUADS, FLOAT_OPERATIONS, FIXED_OPERATIONS};
#endif
