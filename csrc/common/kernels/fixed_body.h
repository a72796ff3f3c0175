/* The kernel's fixed-point half, but for its products. The including file defines TARGET and
 * Shorts, a block of FIXED_BLOCK columns, with shorts_fill, _load, _store, _add (saturating),
 * _max, _min, _share (rounding) and _as_shares (of gates). */
#include "common/kernels/kernel.h"
#include "common/kernels/unrolling.h"

enum { MOST_SUMMED_BLOCKS = 4 };

typedef struct {
    bool scaled; /* by `share`; otherwise the sums are held to `least` or more */
    int16_t share, least;
} Summing;

SPECIALISED void sum_blocks(FixedRows out, SparseRows sparse, FixedRows table, Summing how,
                            int column, int blocks)
{
    for (int row = 0; row < sparse.rows; row++) {
        Shorts sums[MOST_SUMMED_BLOCKS];
        UNROLLED_FOR (b, blocks)
            sums[b] = shorts_fill(0);
        for (int i = sparse.starts[row], end = sparse.starts[row + 1]; i < end; i++) {
            const int16_t *terms = table.data + (ptrdiff_t)sparse.items[i] * table.pitch + column;
            UNROLLED_FOR (b, blocks) {
                Shorts term = shorts_load(terms + b * FIXED_BLOCK);
                sums[b] = shorts_add(
                    sums[b], how.scaled ? shorts_share(term, shorts_fill(how.share)) : term);
            }
        }
        UNROLLED_FOR (b, blocks)
            shorts_store(out.data + row * out.pitch + column + b * FIXED_BLOCK,
                         how.scaled ? sums[b] : shorts_max(sums[b], shorts_fill(how.least)));
    }
}

SPECIALISED void sum_rows(FixedRows out, SparseRows sparse, FixedRows table, Summing how, int width)
{
    for (int column = 0; column < width; column += MOST_SUMMED_BLOCKS * FIXED_BLOCK) {
        int blocks_left = (width - column) / FIXED_BLOCK;
        if (blocks_left == 1)
            sum_blocks(out, sparse, table, how, column, 1);
        else if (blocks_left == 2)
            sum_blocks(out, sparse, table, how, column, 2);
        else if (blocks_left == 3)
            sum_blocks(out, sparse, table, how, column, 3);
        else
            sum_blocks(out, sparse, table, how, column, MOST_SUMMED_BLOCKS);
    }
}

static TARGET void fixed_embed(FixedRows out, SparseRows sparse, FixedRows table, int16_t least,
                               int width)
{
    sum_rows(out, sparse, table, (Summing){.least = least}, width);
}

static TARGET void fixed_gather(FixedRows out, SparseRows sparse, FixedRows table, int16_t share,
                                int width)
{
    sum_rows(out, sparse, table, (Summing){.scaled = true, .share = share}, width);
}

static TARGET void fixed_add_relu(FixedRows out, const int16_t *in, int rows, int width)
{
    for (int row = 0; row < rows; row++, out.data += out.pitch, in += width)
        for (int i = 0; i < width; i += FIXED_BLOCK)
            shorts_store(out.data + i, shorts_add(shorts_load(out.data + i),
                                                  shorts_max(shorts_load(in + i), shorts_fill(0))));
}

SPECIALISED Shorts gated(Shorts block, Shorts next)
{
    Shorts gates = shorts_add(next, shorts_fill(1 << FIXED_STATE_BITS));
    gates = shorts_max(gates, shorts_fill(-FIXED_WIDEST_GATE));
    gates = shorts_min(gates, shorts_fill(FIXED_WIDEST_GATE));
    return shorts_share(block, shorts_as_shares(gates));
}

SPECIALISED void gate_rows(FixedRows out, bool adds, const int16_t *in, int rows, int width)
{
    for (int row = 0; row < rows; row++, out.data += out.pitch, in += width) {
        Shorts next = shorts_load(in);
        for (int i = width - FIXED_BLOCK; i >= 0; i -= FIXED_BLOCK) {
            Shorts block = shorts_load(in + i), passed = gated(block, next);
            shorts_store(out.data + i,
                         adds ? shorts_add(shorts_load(out.data + i), passed) : passed);
            next = block;
        }
    }
}

static TARGET void fixed_gate(FixedRows out, bool adds, const int16_t *in, int rows, int width)
{
    if (adds)
        gate_rows(out, true, in, rows, width);
    else
        gate_rows(out, false, in, rows, width);
}

#define FIXED_OPERATIONS fixed_embed, fixed_gather, fixed_apply, fixed_add_relu, fixed_gate
