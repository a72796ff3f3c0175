#include "common/kernels/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
#define TILE_ROWS 4
#define TILE_VECTORS 2
#define FIXED_TILE_ROWS 5
#define FIXED_TILE_BLOCKS 1
#define TARGET __attribute__((target("avx2")))
#include "common/kernels/quads.h"
#include "common/kernels/sums.h"

typedef __m256i Shorts;
enum { SHORT_COLUMNS = FIXED_BLOCK };

#define shorts_fill _mm256_set1_epi16
#define shorts_add _mm256_adds_epi16
#define shorts_max _mm256_max_epi16
#define shorts_min _mm256_min_epi16
#define shorts_larger _mm256_max_epu16
#define shorts_abs _mm256_abs_epi16
#define shorts_share _mm256_mulhrs_epi16
#define shorts_as_shares(gates) _mm256_slli_epi16(gates, FIXED_GATE_SHIFT)
#define shorts_next_blocks(own, next) (next)

SPECIALISED Shorts shorts_load(const void *in) { return _mm256_loadu_si256(in); }
SPECIALISED void shorts_store(void *out, Shorts block) { _mm256_storeu_si256(out, block); }

SPECIALISED int shorts_greatest(Shorts a)
{
    __m128i half = _mm_max_epu16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    return (uint16_t)~_mm_cvtsi128_si32(_mm_minpos_epu16(~half));
}

/* Packing interleaves the halves of its two vectors. */
SPECIALISED __m256i in_order(__m256i packed)
{
    return _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0));
}

SPECIALISED void shorts_store_inputs(Input *out, Shorts a, Shorts b)
{
    shorts_store(out, _mm256_add_epi8(in_order(_mm256_packs_epi16(a, b)),
                                      _mm256_set1_epi8((char)FIXED_INPUT_OFFSET)));
}

typedef struct {
    __m256i of[SUM_VECTORS]; /* two 16-bit sums for each column */
} Partial;

#define partial_begin(sums) ((Partial){0})

SPECIALISED Partial partial_add(Partial partial, const Input *inputs, const Weight *weights)
{
    __m256i quad = _mm256_set1_epi32(load_quad(inputs));
    UNROLLED_FOR (v, SUM_VECTORS)
        partial.of[v] = _mm256_add_epi16(
            partial.of[v], _mm256_maddubs_epi16(quad, shorts_load(weights + v * sizeof quad)));
    /* Without this GCC copies every sum to another register at every term. */
    __asm__("" : "+x"(partial.of[0]), "+x"(partial.of[1]));
    return partial;
}

SPECIALISED Sums partial_end(Sums sums, Partial partial)
{
    UNROLLED_FOR (v, SUM_VECTORS)
        sums.of[v] += (Ints)_mm256_madd_epi16(partial.of[v], shorts_fill(1));
    return sums;
}

SPECIALISED void sums_store(int16_t *out, Sums sums)
{
    shorts_store(out, in_order(_mm256_packs_epi32((__m256i)sums.of[0], (__m256i)sums.of[1])));
}

#include "common/kernels/fixed_body.h"
#include "common/kernels/float_body.h"
#include "common/kernels/products.h"

const Kernel kernel_avx2 = {"avx2", true, FIXED_OFFSET_QUADS, FLOAT_OPERATIONS, FIXED_OPERATIONS};
#endif
