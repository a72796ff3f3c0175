#include "common/kernel.h"

#ifdef __x86_64__
#define KERNEL kernel_avx2
#define KERNEL_NAME "avx2"
#define LANES 8
#define TILE_ROWS 4
#define TILE_VECTORS 2
#define TARGET __attribute__((target("avx2")))
#include "common/kernel_body.h"
#endif
