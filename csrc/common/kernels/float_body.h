/* The kernel's floating-point half. The including file defines TARGET, LANES (floats in a register)
 * and TILE_ROWS x TILE_VECTORS (the sums kept in registers). */
#include <stddef.h>

#include "common/kernels/kernel.h"
#include "common/kernels/unrolling.h"

typedef float Vector __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));

/* Covers `width` with calls of BLOCK(vectors), each starting at `column`. */
#define FOR_COLUMN_BLOCKS(BLOCK)                                                                   \
    for (int column = 0; column < width; column += TILE_VECTORS * LANES) {                         \
        int vectors_left = (width - column) / LANES;                                               \
        if (vectors_left >= TILE_VECTORS)                                                          \
            BLOCK(TILE_VECTORS);                                                                   \
        else if (vectors_left == 3)                                                                \
            BLOCK(3);                                                                              \
        else if (vectors_left == 2)                                                                \
            BLOCK(2);                                                                              \
        else                                                                                       \
            BLOCK(1);                                                                              \
    }

/* The same for rows that are only summed, which leaves registers for longer blocks. */
#define FOR_LONG_BLOCKS(BLOCK)                                                                     \
    int column = 0;                                                                                \
    for (; column + LONG_VECTORS * LANES <= width; column += LONG_VECTORS * LANES)                 \
        BLOCK(LONG_VECTORS);                                                                       \
    for (; column < width; column += KERNEL_WIDTH_STEP)                                            \
    BLOCK(KERNEL_WIDTH_STEP / LANES)

enum { MAX_TILE_VECTORS = 4, LONG_VECTORS = LANES < 16 ? 8 : 4 };

SPECIALISED void multiply_tile(float *out, MatrixView left, const float *right, int width, int row,
                               int rows, int vectors)
{
    Vector sums[TILE_ROWS][MAX_TILE_VECTORS];
    const float *factors = left.data + (ptrdiff_t)row * left.row_step;
    out += (ptrdiff_t)row * width;
    UNROLLED_FOR (r, rows)
        UNROLLED_FOR (v, vectors)
            sums[r][v] = ((Vector *)(out + r * width))[v];
    for (int term = 0; term < left.terms; term++, factors += left.term_step, right += width)
        UNROLLED_FOR (r, rows)
            UNROLLED_FOR (v, vectors)
                sums[r][v] += factors[(ptrdiff_t)r * left.row_step] * ((const Vector *)right)[v];
    UNROLLED_FOR (r, rows)
        UNROLLED_FOR (v, vectors)
            ((Vector *)(out + r * width))[v] = sums[r][v];
}

SPECIALISED void multiply_columns(float *out, MatrixView left, const float *right, int width,
                                  int vectors)
{
    int row = 0;
    for (; row + TILE_ROWS <= left.rows; row += TILE_ROWS)
        multiply_tile(out, left, right, width, row, TILE_ROWS, vectors);
    if (left.rows - row == 3)
        multiply_tile(out, left, right, width, row, 3, vectors);
    else if (left.rows - row == 2)
        multiply_tile(out, left, right, width, row, 2, vectors);
    else if (left.rows - row == 1)
        multiply_tile(out, left, right, width, row, 1, vectors);
}

static TARGET void multiply_add(float *out, MatrixView left, const float *right, int width)
{
#define MULTIPLY(vectors) multiply_columns(out + column, left, right + column, width, vectors)
    FOR_COLUMN_BLOCKS(MULTIPLY);
}

static TARGET void fill_rows(float *out, const float *bias, int rows, int width)
{
    for (int column = 0; column < width; column += LANES) {
        Vector value = *(const Vector *)(bias + column);
        for (int row = 0; row < rows; row++)
            *(Vector *)(out + (ptrdiff_t)row * width + column) = value;
    }
}

SPECIALISED void gather_columns(float *out, SparseRows sparse, const float *table, float scale,
                                int width, int vectors)
{
    for (int row = 0; row < sparse.rows; row++, out += width) {
        Vector sums[LONG_VECTORS] = {{0}};
        for (int i = sparse.starts[row], end = sparse.starts[row + 1]; i < end; i++)
            UNROLLED_FOR (v, vectors)
                sums[v] += ((const Vector *)(table + (ptrdiff_t)sparse.items[i] * width))[v];
        UNROLLED_FOR (v, vectors)
            ((Vector *)out)[v] = scale * sums[v];
    }
}

static TARGET void gather(float *out, SparseRows sparse, const float *table, float scale, int width)
{
#define GATHER(vectors) gather_columns(out + column, sparse, table + column, scale, width, vectors)
    FOR_LONG_BLOCKS(GATHER);
}

SPECIALISED void scatter_columns(float *table, SparseRows sparse, const float *in, float scale,
                                 int width, int vectors)
{
    for (int row = 0; row < sparse.rows; row++, in += width) {
        Vector scaled[LONG_VECTORS];
        UNROLLED_FOR (v, vectors)
            scaled[v] = scale * ((const Vector *)in)[v];
        for (int i = sparse.starts[row], end = sparse.starts[row + 1]; i < end; i++)
            UNROLLED_FOR (v, vectors)
                ((Vector *)(table + (ptrdiff_t)sparse.items[i] * width))[v] += scaled[v];
    }
}

static TARGET void scatter_add(float *table, SparseRows sparse, const float *in, float scale,
                               int width)
{
#define SCATTER(vectors) scatter_columns(table + column, sparse, in + column, scale, width, vectors)
    FOR_LONG_BLOCKS(SCATTER);
}

SPECIALISED Vector where_positive(const float *in, const float *gate)
{
    return (Vector)((Mask)(*(const Vector *)in) & (*(const Vector *)gate > 0));
}

static TARGET void pass_where_positive(float *out, const float *in, const float *gate, int count)
{
    for (int i = 0; i < count; i += LANES)
        *(Vector *)(out + i) = where_positive(in + i, gate + i);
}

static TARGET void add_relu(float *out, const float *base, const float *in, int count)
{
    if (!base) {
        pass_where_positive(out, in, in, count);
        return;
    }
    for (int i = 0; i < count; i += LANES)
        *(Vector *)(out + i) = *(const Vector *)(base + i) + where_positive(in + i, in + i);
}

typedef struct {
    Vector openings;
    Mask within_limits;
} Gates;

SPECIALISED int gating_column(int column, int width)
{
    return column + KERNEL_WIDTH_STEP - (column + KERNEL_WIDTH_STEP < width ? 0 : width);
}

SPECIALISED Gates gates_from(const float *in)
{
    const Vector WIDEST = (Vector){0} + (float)FIXED_WIDEST_GATE / (1 << FIXED_GATE_BITS);
    Vector unlimited = .5f + .5f * *(const Vector *)in;
    Mask above = unlimited > WIDEST, below = unlimited < -WIDEST, within = ~(above | below);
    Mask openings = (above & (Mask)WIDEST) | (below & (Mask)-WIDEST) | (within & (Mask)unlimited);
    return (Gates){(Vector)openings, within};
}

static TARGET void gate(float *out, bool adds, const float *in, int rows, int width)
{
    for (int row = 0; row < rows; row++, out += width, in += width)
        for (int i = 0; i < width; i += LANES) {
            Vector passed =
                *(const Vector *)(in + i) * gates_from(in + gating_column(i, width)).openings;
            if (adds)
                passed += *(Vector *)(out + i);
            *(Vector *)(out + i) = passed;
        }
}

static TARGET void undo_gate(float *in_slopes, const float *out_slopes, const float *in, int rows,
                             int width)
{
    for (int row = 0; row < rows; row++, in_slopes += width, out_slopes += width, in += width) {
        for (int i = 0; i < width; i += LANES)
            *(Vector *)(in_slopes + i) = *(const Vector *)(out_slopes + i) *
                                         gates_from(in + gating_column(i, width)).openings;
        for (int i = 0; i < width; i += LANES) {
            int gating = gating_column(i, width);
            Vector slopes = .5f * *(const Vector *)(out_slopes + i) * *(const Vector *)(in + i);
            *(Vector *)(in_slopes + gating) +=
                (Vector)((Mask)slopes & gates_from(in + gating).within_limits);
        }
    }
}

#define FLOAT_OPERATIONS                                                                           \
    multiply_add, fill_rows, gather, scatter_add, add_relu, pass_where_positive, gate, undo_gate
