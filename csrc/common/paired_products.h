/* fixed_apply() for CPUs that add two products in one instruction. The including file defines
 * TARGET, FIXED_TILE_ROWS (the sums kept in registers) and Sums, FIXED_BLOCK columns of 32 bits,
 * with sums_load, _add_products (of two terms) and _narrow (to a state, saturating). */
#include "common/fixed.h"
#include "common/unrolling.h"

SPECIALISED void apply_tile(int16_t *out, FixedRows in, const FixedLayer *layer, int column,
                            int row, int rows)
{
    const int16_t *weights = layer->weights + column * layer->terms;
    const int16_t *factors = in.data + row * in.pitch;
    Sums sums[FIXED_TILE_ROWS];
    UNROLLED_FOR (r, rows)
        sums[r] = sums_load(layer->biases + column);
    for (int pairs = layer->terms / 2; pairs; pairs--, factors += 2, weights += 2 * FIXED_BLOCK)
        UNROLLED_FOR (r, rows)
            sums[r] = sums_add_products(sums[r], factors + (ptrdiff_t)r * in.pitch, weights);
    UNROLLED_FOR (r, rows)
        shorts_store(out + (row + r) * layer->width + column, sums_narrow(sums[r]));
}

static TARGET void fixed_apply(int16_t *out, FixedRows in, int rows, const FixedLayer *layer)
{
    for (int column = 0; column < layer->width; column += FIXED_BLOCK) {
        int row = 0;
        for (; row + FIXED_TILE_ROWS <= rows; row += FIXED_TILE_ROWS)
            apply_tile(out, in, layer, column, row, FIXED_TILE_ROWS);
        UNROLLED_FOR (rows_left, FIXED_TILE_ROWS)
            if (rows_left && rows - row == rows_left)
                apply_tile(out, in, layer, column, row, rows_left);
    }
}
