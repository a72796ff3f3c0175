/* A block of 32-bit sums of products, and their worth as states. The including file defines TARGET
 * and LANES. */
#include "common/kernels/fixed.h"
#include "common/kernels/unrolling.h"

enum { SUM_VECTORS = FIXED_BLOCK / LANES };

typedef int32_t Ints __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef uint32_t WrappingInts __attribute__((vector_size(4 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

typedef struct {
    Ints of[SUM_VECTORS];
} Sums;

SPECIALISED Sums sums_begin(const FixedLayer *layer, int column)
{
    Sums sums;
    UNROLLED_FOR (v, SUM_VECTORS)
        sums.of[v] = ((const Ints *)(layer->offsets + column))[v];
    return sums;
}

/* `step` is that of the row's inputs. */
SPECIALISED Sums sums_as_states(Sums sums, const FixedLayer *layer, int column, float step)
{
    UNROLLED_FOR (v, SUM_VECTORS) {
        Floats worth = __builtin_convertvector(sums.of[v], Floats) *
                       ((const Floats *)(layer->scales + column))[v];
        worth = worth * step + ((const Floats *)(layer->biases + column))[v];
        sums.of[v] = (Ints)((WrappingInts)worth - FIXED_ROUNDER_BITS);
    }
    return sums;
}
