#include "common/kernels/kernel.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vnni")))
#define ADD_PRODUCTS _mm512_dpwssd_epi32
#include "common/kernels/avx512_body.h"

const Kernel kernel_avx512 = {"avx512", true, FIXED_PAIRED, FLOAT_OPERATIONS, FIXED_OPERATIONS};
#endif
