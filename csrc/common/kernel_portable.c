/* Four lanes: SSE2 on any x86-64, NEON on Arm, plain floats elsewhere. */
#define KERNEL kernel_portable
#define KERNEL_NAME "portable"
#define LANES 4
#define TILE_ROWS 4
#define TILE_VECTORS 2
#define TARGET
#include "common/kernel_body.h"
