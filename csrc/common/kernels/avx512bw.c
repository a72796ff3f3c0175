/* For CPUs that have AVX-512 but not its VNNI, such as the Skylake servers. */
#include "common/kernels/kernel.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("avx512f,avx512bw")))
#define ADD_PRODUCTS(sums, a, b) _mm512_add_epi32(sums, _mm512_madd_epi16(a, b))
#include "common/kernels/avx512_body.h"

const Kernel kernel_avx512bw = {"avx512bw", true, FIXED_PAIRED, FLOAT_OPERATIONS, FIXED_OPERATIONS};
#endif
