#include "common/kernels/kernel.h"

#include <stddef.h>

#include "common/platform/cpu.h"

extern const Kernel kernel_portable, kernel_avx2, kernel_avx512bw, kernel_avx512, kernel_neon,
    kernel_neon_dot, kernel_simd128;

const Kernel *kernel_available(int index)
{
    const Kernel *kernels[4];
    int count = 0;
#ifdef __x86_64__
    if (cpu_level() >= CPU_AVX512_VNNI)
        kernels[count++] = &kernel_avx512;
    if (cpu_level() >= CPU_AVX512)
        kernels[count++] = &kernel_avx512bw;
    if (cpu_level() >= CPU_AVX2)
        kernels[count++] = &kernel_avx2;
#elif defined __aarch64__
    if (cpu_has_dot_product())
        kernels[count++] = &kernel_neon_dot;
    kernels[count++] = &kernel_neon;
#elif defined __wasm_simd128__
    kernels[count++] = &kernel_simd128;
#endif
    kernels[count++] = &kernel_portable;
    return index >= 0 && index < count ? kernels[index] : NULL;
}
