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

typedef v128_t Half;
#define half_fill wasm_i16x8_splat
#define half_load wasm_v128_load
#define half_store wasm_v128_store
#define half_add wasm_i16x8_add_sat
#define half_max wasm_i16x8_max
#define half_min wasm_i16x8_min
#define half_share wasm_i16x8_q15mulr_sat
#define half_shift_left wasm_i16x8_shl
#include "common/kernels/halved_shorts.h"

enum { QUARTERS = FIXED_BLOCK / LANES };

typedef struct {
    v128_t quarters[QUARTERS];
} Sums;

SPECIALISED Sums sums_load(const int32_t *in)
{
    Sums sums;
    UNROLLED_FOR (q, QUARTERS)
        sums.quarters[q] = wasm_v128_load(in + q * LANES);
    return sums;
}

SPECIALISED Sums sums_add_products(Sums sums, const int16_t *factors, const int16_t *weights)
{
    v128_t pair = wasm_v128_load32_splat(factors);
    UNROLLED_FOR (q, QUARTERS) {
        v128_t products = wasm_i32x4_dot_i16x8(pair, wasm_v128_load(weights + q * SHORT_LANES));
        sums.quarters[q] = wasm_i32x4_add(sums.quarters[q], products);
    }
    return sums;
}

SPECIALISED Shorts sums_narrow(Sums sums)
{
    UNROLLED_FOR (q, QUARTERS)
        sums.quarters[q] = wasm_i32x4_shr(sums.quarters[q], FIXED_WEIGHT_BITS);
    return (Shorts){{wasm_i16x8_narrow_i32x4(sums.quarters[0], sums.quarters[1]),
                     wasm_i16x8_narrow_i32x4(sums.quarters[2], sums.quarters[3])}};
}

#include "common/kernels/fixed_body.h"
#include "common/kernels/float_body.h"
#include "common/kernels/paired_products.h"

const Kernel kernel_simd128 = {"simd128", false, FIXED_PAIRED, FLOAT_OPERATIONS, FIXED_OPERATIONS};
#endif
