/* Which vector instructions of x86-64 may be used. Zig's compiler, which builds the wheels, answers
 * no to every __builtin_cpu_supports(), so the CPU is asked directly. */
#ifndef LIMITX_COMMON_CPU_H
#define LIMITX_COMMON_CPU_H

/* Each includes those before it. */
typedef enum { CPU_PLAIN = 1, CPU_AVX2, CPU_AVX512, CPU_AVX512_VNNI } CpuLevel;

/* CPU_PLAIN on other architectures. */
CpuLevel cpu_level(void);

#endif
