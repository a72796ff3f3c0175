/* WebAssembly's vectors, for the app. A browser either has them or refuses the whole module. */
#include "common/kernels/kernel.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define LANES 4
#define TILE_ROWS 4
#define TILE_VECTORS 2
#define FIXED_TILE_ROWS 2
#define FIXED_TILE_BLOCKS 1
#define TARGET
/* Unrolled, an evaluation takes 1.4 times as long in Node 20 on x86-64. */
#define FOR_PARTS_OF_GROUP(index, count)                                                           \
    _Pragma("nounroll") for (int index = 0; index < (count); index++)

typedef v128_t Half;
#define half_fill wasm_i16x8_splat
#define half_load wasm_v128_load
#define half_store wasm_v128_store
#define half_add wasm_i16x8_add_sat
#define half_max wasm_i16x8_max
#define half_min wasm_i16x8_min
#define half_abs wasm_i16x8_abs
#define half_larger wasm_u16x8_max
#define half_share wasm_i16x8_q15mulr_sat
#define half_shift_left wasm_i16x8_shl

static inline int half_greatest(Half a)
{
    a = half_larger(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    a = half_larger(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2));
    return wasm_u16x8_extract_lane(half_larger(a, wasm_i32x4_shr(a, 16)), 0);
}

#include "common/kernels/halved_shorts.h"
#include "common/kernels/sums.h"
#include "common/kernels/wide_inputs.h"

enum { TERMS_AT_ONCE = 2 };

typedef Sums Partial;
#define partial_begin(sums) (sums)
#define partial_end(sums, partial) (partial)

SPECIALISED Partial partial_add(Partial partial, const Input *inputs, const Weight *weights)
{
    v128_t pair = wasm_v128_load32_splat(inputs);
    UNROLLED_FOR (v, SUM_VECTORS)
        partial.of[v] += (Ints)wasm_i32x4_dot_i16x8(pair, half_load(weights + v * SHORT_LANES));
    return partial;
}

SPECIALISED void sums_store(int16_t *out, Sums sums)
{
    UNROLLED_FOR (h, HALVES)
        half_store(out + h * SHORT_LANES,
                   wasm_i16x8_narrow_i32x4((v128_t)sums.of[2 * h], (v128_t)sums.of[2 * h + 1]));
}

#include "common/kernels/fixed_body.h"
#include "common/kernels/float_body.h"
#include "common/kernels/products.h"

const Kernel kernel_simd128 = {"simd128", false, FIXED_PAIRS, FLOAT_OPERATIONS, FIXED_OPERATIONS};
#endif
