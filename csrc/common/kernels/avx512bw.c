/* For CPUs that have AVX-512 but not its VNNI, such as the Skylake servers. */
#include "common/kernels/kernel.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("avx512f,avx512bw")))
#define FIXED_TILE_ROWS 3
#include "common/kernels/avx512_body.h"

#define partial_begin(sums) shorts_fill(0)

SPECIALISED Partial partial_add(Partial partial, const Input *inputs, const Weight *weights)
{
    partial = _mm512_add_epi16(
        partial, _mm512_maddubs_epi16(_mm512_set1_epi32(load_quad(inputs)), shorts_load(weights)));
    __asm__("" : "+v"(partial)); /* as in the AVX2 kernel */
    return partial;
}

SPECIALISED Sums partial_end(Sums sums, Partial partial)
{
    sums.of[0] += (Ints)_mm512_madd_epi16(partial, shorts_fill(1));
    return sums;
}

#include "common/kernels/products.h"

const Kernel kernel_avx512bw = {"avx512bw", true, FIXED_OFFSET_QUADS, FLOAT_OPERATIONS,
                                FIXED_OPERATIONS};
#endif
