#include "common/kernel.h"

#ifdef __x86_64__
#define KERNEL kernel_avx512
#define KERNEL_NAME "avx512"
#define LANES 16
#define TILE_ROWS 4
#define TILE_VECTORS 4
#define TARGET __attribute__((target("avx512f")))
#include "common/kernel_body.h"
#endif
