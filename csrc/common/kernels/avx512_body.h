/* What the two AVX-512 kernels share. The including file defines TARGET, and ADD_PRODUCTS(sums, a,
 * b), which adds two products of 16-bit numbers to each sum. */
#define LANES 16
#define TILE_ROWS 4
#define TILE_VECTORS 4
#define FIXED_TILE_ROWS 4
#define FIXED_TILE_BLOCKS 4
#include "common/kernels/shorts_avx2.h"

typedef __m512i Sums;

SPECIALISED Sums sums_load(const int32_t *in) { return _mm512_loadu_si512(in); }

SPECIALISED Sums sums_add_products(Sums sums, const int16_t *factors, const int16_t *weights)
{
    __m512i pair = _mm512_set1_epi32(load_pair(factors));
    sums = ADD_PRODUCTS(sums, pair, _mm512_loadu_si512(weights));
    __asm__("" : "+v"(sums)); /* as in the AVX2 kernel */
    return sums;
}

SPECIALISED Shorts sums_narrow(Sums sums)
{
    return _mm512_cvtsepi32_epi16(_mm512_srai_epi32(sums, FIXED_WEIGHT_BITS));
}

#include "common/kernels/fixed_body.h"
#include "common/kernels/float_body.h"
#include "common/kernels/paired_products.h"
