/* fixed_apply(), a tile of rows and blocks at a time. The including file defines FIXED_TILE_ROWS x
 * FIXED_TILE_BLOCKS (the sums kept in registers), Input, Weight, TERMS_AT_ONCE, sums_store
 * (saturating), and Partial, the sums of one group of terms, with partial_begin, _add and _end. */

#ifndef FOR_PARTS_OF_GROUP
#define FOR_PARTS_OF_GROUP UNROLLED_FOR
#endif

SPECIALISED void apply_tile(int16_t *out, FixedInputs in, int pitch, const FixedLayer *layer,
                            int column, int blocks, int row, int rows)
{
    ptrdiff_t block_weights = FIXED_BLOCK * layer->terms;
    const Weight *weights = (const Weight *)layer->weights + column * layer->terms;
    const Input *inputs = (const Input *)in.data + row * pitch;
    Sums sums[FIXED_TILE_ROWS][FIXED_TILE_BLOCKS];
    UNROLLED_FOR (r, rows)
        UNROLLED_FOR (b, blocks)
            sums[r][b] = sums_begin(layer, column + b * FIXED_BLOCK);
    for (int groups = layer->terms / FIXED_GROUP; groups; groups--) {
        Partial partials[FIXED_TILE_ROWS][FIXED_TILE_BLOCKS];
        UNROLLED_FOR (r, rows)
            UNROLLED_FOR (b, blocks)
                partials[r][b] = partial_begin(sums[r][b]);
        FOR_PARTS_OF_GROUP (part, FIXED_GROUP / TERMS_AT_ONCE) {
            UNROLLED_FOR (r, rows)
                UNROLLED_FOR (b, blocks)
                    partials[r][b] = partial_add(partials[r][b], inputs + (ptrdiff_t)r * pitch,
                                                 weights + b * block_weights);
            inputs += TERMS_AT_ONCE;
            weights += TERMS_AT_ONCE * FIXED_BLOCK;
        }
        UNROLLED_FOR (r, rows)
            UNROLLED_FOR (b, blocks)
                sums[r][b] = partial_end(sums[r][b], partials[r][b]);
    }
    FixedLayer own = *layer; /* which no store can then be thought to change */
    UNROLLED_FOR (r, rows) {
        float step = in.steps[row + r];
        UNROLLED_FOR (b, blocks)
            sums_store(out + (row + r) * own.width + column + b * FIXED_BLOCK,
                       sums_as_states(sums[r][b], &own, column + b * FIXED_BLOCK, step));
    }
}

SPECIALISED void apply_blocks(int16_t *out, FixedInputs in, int pitch, int rows,
                              const FixedLayer *layer, int column, int blocks)
{
    int row = 0;
    for (; row + FIXED_TILE_ROWS <= rows; row += FIXED_TILE_ROWS)
        apply_tile(out, in, pitch, layer, column, blocks, row, FIXED_TILE_ROWS);
    UNROLLED_FOR (rows_left, FIXED_TILE_ROWS)
        if (rows_left && rows - row == rows_left)
            apply_tile(out, in, pitch, layer, column, blocks, row, rows_left);
}

static TARGET void fixed_apply(int16_t *out, FixedInputs in, int pitch, int rows,
                               const FixedLayer *layer)
{
    for (int column = 0; column < layer->width; column += FIXED_TILE_BLOCKS * FIXED_BLOCK) {
        int blocks_left = (layer->width - column) / FIXED_BLOCK;
        if (blocks_left >= FIXED_TILE_BLOCKS)
            apply_blocks(out, in, pitch, rows, layer, column, FIXED_TILE_BLOCKS);
        else if (FIXED_TILE_BLOCKS > 3 && blocks_left == 3)
            apply_blocks(out, in, pitch, rows, layer, column, 3);
        else if (FIXED_TILE_BLOCKS > 2 && blocks_left == 2)
            apply_blocks(out, in, pitch, rows, layer, column, 2);
        else
            apply_blocks(out, in, pitch, rows, layer, column, 1);
    }
}
