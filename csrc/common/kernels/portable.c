/* No intrinsics: the compiler makes of this whatever vectors the CPU is sure to have. */
#include "common/kernels/kernel.h"

#define LANES 4
#define TILE_ROWS 4
#define TILE_VECTORS 2
#define TARGET
#include "common/kernels/unrolling.h"

typedef int16_t Half __attribute__((vector_size(16), aligned(2), may_alias));
typedef uint16_t WrappingHalf __attribute__((vector_size(16)));

#define half_fill(value) ((Half){0} + (value))
#define half_load(in) (*(const Half *)(in))
#define half_store(out, half) (*(Half *)(out) = (half))
#define half_shift_left(half, bits) ((half) * (1 << (bits)))

SPECIALISED Half half_add(Half x, Half y)
{
    Half sum = (Half)((WrappingHalf)x + (WrappingHalf)y);
    Half overflowed = ((x ^ sum) & (y ^ sum)) >> 15, extreme = (x >> 15) ^ INT16_MAX;
    return sum ^ ((sum ^ extreme) & overflowed);
}

SPECIALISED Half half_max(Half a, Half b) { return a ^ ((a ^ b) & (a < b)); }
SPECIALISED Half half_min(Half a, Half b) { return a ^ ((a ^ b) & (a > b)); }
SPECIALISED Half half_abs(Half a)
{
    return (Half)((WrappingHalf)(a ^ a >> 15) - (WrappingHalf)(a >> 15));
}
SPECIALISED Half half_larger(Half a, Half b)
{
    return a ^ ((a ^ b) & ((WrappingHalf)a < (WrappingHalf)b));
}

SPECIALISED int half_greatest(Half a)
{
    a = half_larger(a, (Half){a[4], a[5], a[6], a[7], a[0], a[1], a[2], a[3]});
    a = half_larger(a, (Half){a[2], a[3], a[0], a[1], a[6], a[7], a[4], a[5]});
    return (uint16_t)a[0] > (uint16_t)a[1] ? (uint16_t)a[0] : (uint16_t)a[1];
}

/* From the two halves of each product, which compilers find without widening the lanes. */
SPECIALISED Half half_share(Half half, Half shares)
{
    int16_t terms[8], factors[8], highs[8];
    half_store(terms, half);
    half_store(factors, shares);
    _Pragma("GCC unroll 1") for (int i = 0; i < 8; i++) highs[i] =
        (int16_t)(terms[i] * factors[i] >> 16);
    WrappingHalf low = (WrappingHalf)half * (WrappingHalf)shares;
    return 2 * half_load(highs) + (Half)(((low >> 14) + 1) >> 1);
}

#include "common/kernels/halved_shorts.h"
#include "common/kernels/sums.h"
#include "common/kernels/wide_inputs.h"

/* As dot products, which is the form in which compilers add two products at once. */
SPECIALISED void add_products(Sums *sums, int first, const Input *inputs, const Weight *weights,
                              int terms)
{
    enum { COLUMNS = 8 };
    int32_t dots[COLUMNS] = {0};
    for (int term = 0; term < terms; term++)
        UNROLLED_FOR (c, COLUMNS)
            dots[c] += inputs[term] * weights[(first + c) * terms + term];
    UNROLLED_FOR (c, COLUMNS)
        sums->of[(first + c) / LANES][c % LANES] += dots[c];
}

static void fixed_apply(int16_t *out, FixedInputs in, int pitch, int rows, const FixedLayer *layer)
{
    int terms = layer->terms & -FIXED_GROUP; /* no change, but it spares the loop a remainder */
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < layer->width; column += FIXED_BLOCK) {
            Sums sums = sums_begin(layer, column);
            UNROLLED_FOR (h, HALVES)
                add_products(&sums, h * SHORT_LANES, (const Input *)in.data + row * pitch,
                             (const Weight *)layer->weights + column * terms, terms);
            sums = sums_as_states(sums, layer, column, in.steps[row]);
            for (int lane = 0; lane < FIXED_BLOCK; lane++) {
                int32_t state = sums.of[lane / LANES][lane % LANES];
                *out++ = (int16_t)(state > INT16_MAX   ? INT16_MAX
                                   : state < INT16_MIN ? INT16_MIN
                                                       : state);
            }
        }
}

#include "common/kernels/fixed_body.h"
#include "common/kernels/float_body.h"

const Kernel kernel_portable = {"portable", false, FIXED_BY_COLUMN, FLOAT_OPERATIONS,
                                FIXED_OPERATIONS};
