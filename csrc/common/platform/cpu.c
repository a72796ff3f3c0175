#include "common/platform/cpu.h"

#ifdef __x86_64__
#include <cpuid.h>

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

#if defined __aarch64__ && defined __linux__
#include <sys/auxv.h>

bool cpu_has_dot_product(void)
{
    enum { DOT_PRODUCT = 1 << 20 }; /* HWCAP_ASIMDDP, which older headers lack */
    return getauxval(AT_HWCAP) & DOT_PRODUCT;
}
#elif defined __ARM_FEATURE_DOTPROD /* as in every build for a Mac */
bool cpu_has_dot_product(void) { return true; }
#else
bool cpu_has_dot_product(void) { return false; }
#endif
