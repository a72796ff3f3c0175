/* No intrinsics: the compiler makes of this whatever vectors the CPU is sure to have. */
#include "common/kernels/kernel.h"

#define LANES 4
#define TILE_ROWS 4
#define TILE_VECTORS 2
#define TARGET
#include "common/kernels/unrolling.h"

enum { SHORT_LANES = 8, HALVES = FIXED_BLOCK / SHORT_LANES };
typedef int16_t Half __attribute__((vector_size(2 * SHORT_LANES), aligned(2), may_alias));
typedef uint16_t WrappingHalf __attribute__((vector_size(2 * SHORT_LANES)));

typedef struct {
    Half halves[HALVES];
} Shorts;

SPECIALISED Shorts shorts_fill(int16_t value)
{
    return (Shorts){{(Half){0} + value, (Half){0} + value}};
}

SPECIALISED Shorts shorts_load(const int16_t *in)
{
    return (Shorts){{*(const Half *)in, *(const Half *)(in + SHORT_LANES)}};
}

SPECIALISED void shorts_store(int16_t *out, Shorts block)
{
    UNROLLED_FOR (h, HALVES)
        ((Half *)out)[h] = block.halves[h];
}

SPECIALISED Shorts shorts_add(Shorts a, Shorts b)
{
    UNROLLED_FOR (h, HALVES) {
        Half x = a.halves[h], y = b.halves[h], sum = (Half)((WrappingHalf)x + (WrappingHalf)y);
        Half overflowed = ((x ^ sum) & (y ^ sum)) >> 15, extreme = (x >> 15) ^ INT16_MAX;
        a.halves[h] = sum ^ ((sum ^ extreme) & overflowed);
    }
    return a;
}

SPECIALISED Shorts shorts_max(Shorts a, Shorts b)
{
    UNROLLED_FOR (h, HALVES)
        a.halves[h] ^= (a.halves[h] ^ b.halves[h]) & (a.halves[h] < b.halves[h]);
    return a;
}

SPECIALISED Shorts shorts_min(Shorts a, Shorts b)
{
    UNROLLED_FOR (h, HALVES)
        a.halves[h] ^= (a.halves[h] ^ b.halves[h]) & (a.halves[h] > b.halves[h]);
    return a;
}

SPECIALISED Shorts shorts_as_shares(Shorts gates)
{
    UNROLLED_FOR (h, HALVES)
        gates.halves[h] *= 1 << FIXED_GATE_SHIFT;
    return gates;
}

/* From the two halves of each product, which compilers find without widening the lanes. */
SPECIALISED Shorts shorts_share(Shorts block, Shorts shares)
{
    UNROLLED_FOR (h, HALVES) {
        int16_t terms[SHORT_LANES], factors[SHORT_LANES], highs[SHORT_LANES];
        *(Half *)terms = block.halves[h];
        *(Half *)factors = shares.halves[h];
        _Pragma("GCC unroll 1") for (int i = 0; i < SHORT_LANES; i++) highs[i] =
            (int16_t)(terms[i] * factors[i] >> 16);
        WrappingHalf low = (WrappingHalf)block.halves[h] * (WrappingHalf)shares.halves[h];
        block.halves[h] = 2 * *(Half *)highs + (Half)(((low >> 14) + 1) >> 1);
    }
    return block;
}

SPECIALISED int16_t narrowed(uint32_t sum)
{
    int32_t value = (int32_t)sum >> FIXED_WEIGHT_BITS;
    value = value > INT16_MAX ? INT16_MAX : value;
    return (int16_t)(value < INT16_MIN ? INT16_MIN : value);
}

/* As dot products, which is the form in which compilers add two products at once. */
static void fixed_apply(int16_t *out, FixedRows in, int rows, const FixedLayer *layer)
{
    enum { COLUMNS = 8 };
    int terms = layer->terms & -FIXED_BLOCK; /* no change, but it spares the loop a remainder */
    for (int row = 0; row < rows; row++, in.data += in.pitch)
        for (int column = 0; column < layer->width; column += COLUMNS) {
            const int16_t *weights = layer->weights + column * terms;
            uint32_t sums[COLUMNS] = {0}; /* unsigned, so that they may wrap */
            for (int term = 0; term < terms; term++)
                UNROLLED_FOR (c, COLUMNS)
                    sums[c] += (uint32_t)(in.data[term] * weights[c * terms + term]);
            UNROLLED_FOR (c, COLUMNS)
                *out++ = narrowed(sums[c] + (uint32_t)layer->biases[column + c]);
        }
}

#include "common/kernels/fixed_body.h"
#include "common/kernels/float_body.h"

const Kernel kernel_portable = {"portable", false, FIXED_BY_COLUMN, FLOAT_OPERATIONS,
                                FIXED_OPERATIONS};
