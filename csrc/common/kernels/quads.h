/* For kernels that multiply four 8-bit terms at once. The including file defines TARGET. */
#include <string.h>

#include "common/kernels/fixed.h"
#include "common/kernels/unrolling.h"

typedef uint8_t Input;
typedef int8_t Weight;
enum { TERMS_AT_ONCE = 4 };

SPECIALISED int32_t load_quad(const Input *inputs)
{
    int32_t quad;
    memcpy(&quad, inputs, sizeof quad);
    return quad;
}
