#include "common/kernels/kernel.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vnni")))
#define FIXED_TILE_ROWS 6
#include "common/kernels/avx512_body.h"

#define partial_begin(sums) ((Partial)(sums).of[0])
#define partial_end(sums, partial) ((Sums){{(Ints)(partial)}})

SPECIALISED Partial partial_add(Partial partial, const Input *inputs, const Weight *weights)
{
    partial =
        _mm512_dpbusd_epi32(partial, _mm512_set1_epi32(load_quad(inputs)), shorts_load(weights));
    __asm__("" : "+v"(partial)); /* as in the AVX2 kernel */
    return partial;
}

#include "common/kernels/products.h"

const Kernel kernel_avx512 = {"avx512", true, FIXED_OFFSET_QUADS, FLOAT_OPERATIONS,
                              FIXED_OPERATIONS};
#endif
