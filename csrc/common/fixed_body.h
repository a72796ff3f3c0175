/* The kernel's fixed-point half. The including file defines TARGET, FIXED_TILE_ROWS (the sums kept
 * in registers) and these, each on one block of FIXED_BLOCK columns:
 *
 *   Shorts, of 16 bits: shorts_zero, _load, _store, _add (saturating), _share (rounding), _relu
 *   Sums, of 32 bits: sums_load, _add_products (of two terms), _narrow (to a state, saturating) */
#include "common/kernel.h"
#include "common/unrolling.h"

enum { MOST_SUMMED_BLOCKS = 4 };

SPECIALISED void sum_blocks(FixedRows out, SparseRows sparse, FixedRows table, int16_t share,
                            bool rectified, int column, int blocks)
{
    for (int row = 0; row < sparse.rows; row++) {
        Shorts sums[MOST_SUMMED_BLOCKS];
        UNROLLED_FOR (b, blocks)
            sums[b] = shorts_zero();
        for (int i = sparse.starts[row], end = sparse.starts[row + 1]; i < end; i++) {
            const int16_t *terms = table.data + (ptrdiff_t)sparse.items[i] * table.pitch + column;
            UNROLLED_FOR (b, blocks) {
                Shorts term = shorts_load(terms + b * FIXED_BLOCK);
                sums[b] = shorts_add(sums[b], rectified ? term : shorts_share(term, share));
            }
        }
        UNROLLED_FOR (b, blocks)
            shorts_store(out.data + row * out.pitch + column + b * FIXED_BLOCK,
                         rectified ? shorts_relu(sums[b]) : sums[b]);
    }
}

SPECIALISED void sum_rows(FixedRows out, SparseRows sparse, FixedRows table, int16_t share,
                          bool rectified, int width)
{
    for (int column = 0; column < width; column += MOST_SUMMED_BLOCKS * FIXED_BLOCK) {
        int blocks_left = (width - column) / FIXED_BLOCK;
        if (blocks_left == 1)
            sum_blocks(out, sparse, table, share, rectified, column, 1);
        else if (blocks_left == 2)
            sum_blocks(out, sparse, table, share, rectified, column, 2);
        else if (blocks_left == 3)
            sum_blocks(out, sparse, table, share, rectified, column, 3);
        else
            sum_blocks(out, sparse, table, share, rectified, column, MOST_SUMMED_BLOCKS);
    }
}

static TARGET void fixed_embed(FixedRows out, SparseRows sparse, FixedRows table, int width)
{
    sum_rows(out, sparse, table, 0, true, width);
}

static TARGET void fixed_gather(FixedRows out, SparseRows sparse, FixedRows table, int16_t share,
                                int width)
{
    sum_rows(out, sparse, table, share, false, width);
}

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

static TARGET void fixed_add_relu(FixedRows out, const int16_t *in, int rows, int width)
{
    for (int row = 0; row < rows; row++, out.data += out.pitch, in += width)
        for (int i = 0; i < width; i += FIXED_BLOCK)
            shorts_store(out.data + i,
                         shorts_add(shorts_load(out.data + i), shorts_relu(shorts_load(in + i))));
}

#define FIXED_OPERATIONS fixed_embed, fixed_gather, fixed_apply, fixed_add_relu
