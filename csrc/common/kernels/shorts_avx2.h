/* A block of 16-bit numbers fills one AVX2 register. The AVX-512 kernels use these too. */
#include <immintrin.h>
#include <string.h>

#include "common/kernels/fixed.h"
#include "common/kernels/unrolling.h"

typedef __m256i Shorts;

SPECIALISED Shorts shorts_fill(int16_t value) { return _mm256_set1_epi16(value); }
SPECIALISED Shorts shorts_load(const void *in) { return _mm256_loadu_si256(in); }
SPECIALISED void shorts_store(void *out, Shorts block) { _mm256_storeu_si256(out, block); }
SPECIALISED Shorts shorts_add(Shorts a, Shorts b) { return _mm256_adds_epi16(a, b); }
SPECIALISED Shorts shorts_max(Shorts a, Shorts b) { return _mm256_max_epi16(a, b); }
SPECIALISED Shorts shorts_min(Shorts a, Shorts b) { return _mm256_min_epi16(a, b); }
SPECIALISED Shorts shorts_as_shares(Shorts gates)
{
    return _mm256_slli_epi16(gates, FIXED_GATE_SHIFT);
}
SPECIALISED Shorts shorts_share(Shorts a, Shorts shares) { return _mm256_mulhrs_epi16(a, shares); }

SPECIALISED int32_t load_pair(const int16_t *factors)
{
    int32_t pair;
    memcpy(&pair, factors, sizeof pair);
    return pair;
}
