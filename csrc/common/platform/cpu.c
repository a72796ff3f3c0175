#include "common/platform/cpu.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <stdbool.h>

static bool has_all(unsigned flags, unsigned wanted) { return (flags & wanted) == wanted; }

static CpuLevel ask_cpu(void)
{
    /* A system that does not save these registers when it switches threads rules out their use. */
    enum { SAVES_256_BITS = 0x06, SAVES_512_BITS = 0xe6 };
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX))
        return CPU_PLAIN;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!has_all(saved, SAVES_256_BITS) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) ||
        !has_all(b, bit_AVX2))
        return CPU_PLAIN;
    if (!has_all(saved, SAVES_512_BITS) || !has_all(b, bit_AVX512F | bit_AVX512BW))
        return CPU_AVX2;
    return has_all(c, bit_AVX512VNNI) ? CPU_AVX512_VNNI : CPU_AVX512;
}

CpuLevel cpu_level(void)
{
    static _Atomic CpuLevel known; /* asking is slow in a virtual machine */
    if (!known)
        known = ask_cpu();
    return known;
}
#else
CpuLevel cpu_level(void) { return CPU_PLAIN; }
#endif
