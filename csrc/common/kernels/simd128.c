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
#include "common/kernels/unrolling.h"

enum { SHORT_LANES = 8, HALVES = FIXED_BLOCK / SHORT_LANES, QUARTERS = FIXED_BLOCK / LANES };

typedef struct {
    v128_t halves[HALVES];
} Shorts;

typedef struct {
    v128_t quarters[QUARTERS];
} Sums;

SPECIALISED Shorts shorts_fill(int16_t value)
{
    return (Shorts){{wasm_i16x8_splat(value), wasm_i16x8_splat(value)}};
}

SPECIALISED Shorts shorts_load(const int16_t *in)
{
    return (Shorts){{wasm_v128_load(in), wasm_v128_load(in + SHORT_LANES)}};
}

SPECIALISED void shorts_store(int16_t *out, Shorts block)
{
    UNROLLED_FOR (h, HALVES)
        wasm_v128_store(out + h * SHORT_LANES, block.halves[h]);
}

SPECIALISED Shorts shorts_add(Shorts a, Shorts b)
{
    UNROLLED_FOR (h, HALVES)
        a.halves[h] = wasm_i16x8_add_sat(a.halves[h], b.halves[h]);
    return a;
}

SPECIALISED Shorts shorts_max(Shorts a, Shorts b)
{
    UNROLLED_FOR (h, HALVES)
        a.halves[h] = wasm_i16x8_max(a.halves[h], b.halves[h]);
    return a;
}

SPECIALISED Shorts shorts_min(Shorts a, Shorts b)
{
    UNROLLED_FOR (h, HALVES)
        a.halves[h] = wasm_i16x8_min(a.halves[h], b.halves[h]);
    return a;
}

SPECIALISED Shorts shorts_as_shares(Shorts gates)
{
    UNROLLED_FOR (h, HALVES)
        gates.halves[h] = wasm_i16x8_shl(gates.halves[h], FIXED_GATE_SHIFT);
    return gates;
}

SPECIALISED Shorts shorts_share(Shorts block, Shorts shares)
{
    UNROLLED_FOR (h, HALVES)
        block.halves[h] = wasm_i16x8_q15mulr_sat(block.halves[h], shares.halves[h]);
    return block;
}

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
