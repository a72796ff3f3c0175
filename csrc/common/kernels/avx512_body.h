/* What the two AVX-512 kernels share: all but their partial sums. The including file defines
 * TARGET. */
#include <immintrin.h>

#define LANES 16
#define TILE_ROWS 4
#define TILE_VECTORS 4
#define FIXED_TILE_BLOCKS 4
#include "common/kernels/quads.h"
#include "common/kernels/sums.h"

extern const Kernel kernel_avx2;
#define NARROWER kernel_avx2

typedef __m512i Shorts;
enum { SHORT_COLUMNS = 2 * FIXED_BLOCK };

#define shorts_fill _mm512_set1_epi16
#define shorts_load _mm512_loadu_si512
#define shorts_store _mm512_storeu_si512
#define shorts_add _mm512_adds_epi16
#define shorts_max _mm512_max_epi16
#define shorts_min _mm512_min_epi16
#define shorts_larger _mm512_max_epu16
#define shorts_abs _mm512_abs_epi16
#define shorts_share _mm512_mulhrs_epi16
#define shorts_as_shares(gates) _mm512_slli_epi16(gates, FIXED_GATE_SHIFT)
#define shorts_next_blocks(own, next) _mm512_alignr_epi64(next, own, 4)

SPECIALISED int shorts_greatest(Shorts a)
{
    __m256i half = _mm256_max_epu16(_mm512_castsi512_si256(a), _mm512_extracti64x4_epi64(a, 1));
    __m128i quarter =
        _mm_max_epu16(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    return (uint16_t)~_mm_cvtsi128_si32(_mm_minpos_epu16(~quarter));
}

SPECIALISED void shorts_store_inputs(Input *out, Shorts a, Shorts b)
{
    __m512i packed = _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                              _mm512_packs_epi16(a, b));
    shorts_store(out, _mm512_add_epi8(packed, _mm512_set1_epi8((char)FIXED_INPUT_OFFSET)));
}

SPECIALISED void sums_store(int16_t *out, Sums sums)
{
    _mm256_storeu_si256((void *)out, _mm512_cvtsepi32_epi16((__m512i)sums.of[0]));
}

#include "common/kernels/fixed_body.h"
#include "common/kernels/float_body.h"

typedef __m512i Partial;
