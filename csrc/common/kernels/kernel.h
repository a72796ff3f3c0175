/* The arithmetic of the networks, built once for each instruction set.
 *
 * Every kernel gives the same bits. With floats, each output lane adds its terms in one fixed
 * order, whatever the vector width, and multiplies are never fused with adds (the build sets
 * -ffp-contract=off); fixed.h covers the integers. Matrices are row-major, and need no alignment,
 * though 64 bytes is fastest. */
#ifndef LIMITX_COMMON_KERNEL_H
#define LIMITX_COMMON_KERNEL_H

#include <stdbool.h>
#include <stdint.h>

#include "common/kernels/fixed.h"

/* Every `width` below is a multiple of this. */
enum { KERNEL_WIDTH_STEP = FIXED_BLOCK };

/* Row i of a sparse 0/1 matrix has its ones at items[starts[i]] up to items[starts[i + 1]]. */
typedef struct {
    const uint16_t *starts;
    const uint16_t *items;
    int rows;
} SparseRows;

/* Element (row, term) is data[row * row_step + term * term_step], so a transpose costs nothing. */
typedef struct {
    const float *data;
    int rows, terms;
    int row_step, term_step;
} MatrixView;

typedef struct {
    const char *name;
    bool has_avx2;          /* whether code outside the kernel may use it too */
    FixedOrder fixed_order; /* of the weights that fixed_apply() takes */

    /* out[rows x width] += left[rows x terms] * right[terms x width] */
    void (*multiply_add)(float *out, MatrixView left, const float *right, int width);
    /* out[i] = bias, for each of `rows` rows */
    void (*fill_rows)(float *out, const float *bias, int rows, int width);
    /* out[i] = scale * the sum of the table rows that sparse row i lists */
    void (*gather)(float *out, SparseRows sparse, const float *table, float scale, int width);
    /* The transpose of gather: adds scale * in[i] to each table row that sparse row i lists. */
    void (*scatter_add)(float *table, SparseRows sparse, const float *in, float scale, int width);
    /* out = base + max(in, 0) over `count` floats; a NULL base is zero. May work in place. */
    void (*add_relu)(float *out, const float *base, const float *in, int count);
    /* out = in where gate > 0, else 0, over `count` floats. May work in place. */
    void (*pass_where_positive)(float *out, const float *in, const float *gate, int count);
    /* Sets `out` to, or adds to it, each number of `in` times its gate: (1 + y) / 2 held within
     * plus and minus one, where y lies KERNEL_WIDTH_STEP further round the same row. */
    void (*gate)(float *out, bool adds, const float *in, int rows, int width);
    /* The slopes of gate()'s inputs from those of its outputs. */
    void (*undo_gate)(float *in_slopes, const float *out_slopes, const float *in, int rows,
                      int width);

    /* states[i] = the activation of the sum of the table rows that sparse row i lists */
    void (*fixed_embed)(int16_t *states, SparseRows sparse, const int16_t *table,
                        FixedActivation activation, int width);
    /* inputs[i] = own[i], and then `share` of the sum of the `states` that sparse row i lists */
    void (*fixed_hear)(FixedInputs inputs, const int16_t *own, SparseRows sparse,
                       const int16_t *states, int16_t share, int width);
    /* out[rows x the layer's width] = inputs * weights + biases; `pitch` is the inputs' width */
    void (*fixed_apply)(int16_t *out, FixedInputs inputs, int pitch, int rows,
                        const FixedLayer *layer);
    /* states[i] += the activation of sums[i], for each of `rows` rows */
    void (*fixed_activate)(int16_t *states, const int16_t *sums, int rows,
                           FixedActivation activation, int width);
} Kernel;

/* The kernels this CPU can run, fastest first and "portable" last; NULL past the end. */
const Kernel *kernel_available(int index);

static inline MatrixView matrix_view(const float *data, int rows, int columns)
{
    return (MatrixView){data, rows, columns, columns, 1};
}

static inline MatrixView matrix_transposed(const float *data, int rows, int columns)
{
    return (MatrixView){data, columns, rows, 1, columns};
}

#endif
