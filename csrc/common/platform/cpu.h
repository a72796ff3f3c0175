/* Which vector instructions may be used. Zig's compiler, which builds the wheels, answers
 * no to every __builtin_cpu_supports(), so the CPU is asked directly. */
#ifndef LIMITX_COMMON_CPU_H
#define LIMITX_COMMON_CPU_H

#include <stdbool.h>

/* Of x86-64. Each includes those before it. */
typedef enum { CPU_PLAIN = 1, CPU_AVX2, CPU_AVX512, CPU_AVX512_VNNI } CpuLevel;

/* CPU_PLAIN on other architectures. */
CpuLevel cpu_level(void);

/* Of 64-bit Arm; false where the system cannot be asked. */
bool cpu_has_dot_product(void);

#endif
