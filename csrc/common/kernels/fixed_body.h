/* The kernel's fixed-point half, but for its products. The including file defines TARGET, Input and
 * Shorts, a vector of SHORT_COLUMNS, with shorts_fill, _load, _store, _add (saturating), _max,
 * _min, _abs, _larger and _greatest (of all lanes; these three are unsigned), _share (rounding),
 * _as_shares (of gates), _next_blocks (from a vector and the one after it) and _store_inputs (of
 * two vectors).
 *
 * A vector of two blocks needs an even number of them. Otherwise NARROWER, a kernel with the same
 * inputs, does the work. */
#include "common/kernels/kernel.h"
#include "common/kernels/unrolling.h"

enum {
    MOST_VECTORS = FIXED_MOST_WIDTH / SHORT_COLUMNS,
    FEW_NEIGHBOURS = 8 /* whose sum is taken before its share; that of more could saturate */
};

#ifdef NARROWER
#define HAND_ON_ODD_BLOCKS(call)                                                                   \
    if (width % SHORT_COLUMNS) {                                                                   \
        NARROWER.call;                                                                             \
        return;                                                                                    \
    }
#else
#define HAND_ON_ODD_BLOCKS(call)
#endif

/* Calls ROWS(vectors) with a constant for the usual widths, so that a row stays in registers. */
#define FOR_THE_WIDTH(ROWS)                                                                        \
    switch (width) {                                                                               \
    case 32:                                                                                       \
        ROWS(32 / SHORT_COLUMNS);                                                                  \
        break;                                                                                     \
    case 48:                                                                                       \
        ROWS(48 / SHORT_COLUMNS);                                                                  \
        break;                                                                                     \
    case 64:                                                                                       \
        ROWS(64 / SHORT_COLUMNS);                                                                  \
        break;                                                                                     \
    default:                                                                                       \
        ROWS(width / SHORT_COLUMNS);                                                               \
    }

SPECIALISED void sum_listed(Shorts *sums, SparseRows sparse, int row, const int16_t *table,
                            int16_t share_of_each, int vectors)
{
    UNROLLED_FOR (v, vectors)
        sums[v] = shorts_fill(0);
    for (int i = sparse.starts[row], end = sparse.starts[row + 1]; i < end; i++) {
        const int16_t *terms = table + (size_t)sparse.items[i] * (size_t)(vectors * SHORT_COLUMNS);
        UNROLLED_FOR (v, vectors) {
            Shorts term = shorts_load(terms + v * SHORT_COLUMNS);
            sums[v] = shorts_add(
                sums[v], share_of_each ? shorts_share(term, shorts_fill(share_of_each)) : term);
        }
    }
}

SPECIALISED Shorts activated(const Shorts *sums, int v, FixedActivation activation, int vectors)
{
    if (activation == FIXED_RECTIFIED)
        return shorts_max(sums[v], shorts_fill(0));
    Shorts gates = shorts_next_blocks(sums[v], sums[v + 1 < vectors ? v + 1 : 0]);
    gates = shorts_add(gates, shorts_fill(1 << FIXED_STATE_BITS));
    gates = shorts_max(gates, shorts_fill(-FIXED_WIDEST_GATE));
    gates = shorts_min(gates, shorts_fill(FIXED_WIDEST_GATE));
    return shorts_share(sums[v], shorts_as_shares(gates));
}

SPECIALISED void embed_rows(int16_t *states, SparseRows sparse, const int16_t *table,
                            FixedActivation activation, int vectors)
{
    for (int row = 0; row < sparse.rows; row++) {
        Shorts sums[MOST_VECTORS];
        sum_listed(sums, sparse, row, table, 0, vectors);
        UNROLLED_FOR (v, vectors)
            shorts_store(states + (row * vectors + v) * SHORT_COLUMNS,
                         activated(sums, v, activation, vectors));
    }
}

static TARGET void fixed_embed(int16_t *states, SparseRows sparse, const int16_t *table,
                               FixedActivation activation, int width){
    HAND_ON_ODD_BLOCKS(fixed_embed(states, sparse, table, activation, width))
#define EMBED(vectors) embed_rows(states, sparse, table, activation, vectors)
        FOR_THE_WIDTH(EMBED)}

/* Fills `heard`, and returns the greatest size in it or in `own`. */
SPECIALISED int hear_row(Shorts *heard, const int16_t *own, SparseRows sparse, int row,
                         const int16_t *states, int16_t share, int vectors)
{
    Shorts sums[MOST_VECTORS];
    if (sparse.starts[row + 1] - sparse.starts[row] > FEW_NEIGHBOURS) {
        sum_listed(sums, sparse, row, states, share, vectors);
    } else {
        sum_listed(sums, sparse, row, states, 0, vectors);
        UNROLLED_FOR (v, vectors)
            sums[v] = shorts_share(sums[v], shorts_fill(share));
    }
    Shorts sizes = shorts_fill(FIXED_INPUT_STEPS + 1); /* so that the row's factor is a share */
    UNROLLED_FOR (v, vectors) {
        Shorts state = shorts_load(own + v * SHORT_COLUMNS);
        sizes = shorts_larger(sizes, shorts_larger(shorts_abs(state), shorts_abs(sums[v])));
        heard[v] = sums[v];
    }
    return shorts_greatest(sizes);
}

/* The vector at `place` in a row's state and what it heard, end to end. */
SPECIALISED Shorts own_or_heard(const int16_t *own, const Shorts *heard, int place, int vectors)
{
    return place < vectors ? shorts_load(own + place * SHORT_COLUMNS) : heard[place - vectors];
}

/* Some rows at a time, as the way from one row's sum to its inputs is long, and a CPU would wait on
 * it. */
SPECIALISED void hear_rows(FixedInputs inputs, const int16_t *own, SparseRows sparse,
                           const int16_t *states, int16_t share, int vectors)
{
    enum { TOGETHER = 16 };
    int width = vectors * SHORT_COLUMNS;
    Input *out = inputs.data;
    for (int first = 0; first < sparse.rows; first += TOGETHER) {
        int rows = sparse.rows - first < TOGETHER ? sparse.rows - first : TOGETHER;
        Shorts heard[TOGETHER * MOST_VECTORS];
        int greatest[TOGETHER], factors[TOGETHER];
        for (int r = 0; r < rows; r++)
            greatest[r] = hear_row(heard + r * vectors, own + r * width, sparse, first + r, states,
                                   share, vectors);
        for (int r = 0; r < rows; r++) {
            inputs.steps[first + r] = (float)greatest[r] * (1.f / FIXED_INPUT_STEPS);
            factors[r] = (int)((FIXED_INPUT_STEPS << FIXED_SHARE_BITS) / (float)greatest[r] + .5f);
        }
        for (int r = 0; r < rows; r++, own += width) {
            Shorts factor = shorts_fill((int16_t)factors[r]);
            UNROLLED_FOR (pair, vectors) {
                Shorts a = own_or_heard(own, heard + r * vectors, 2 * pair, vectors);
                Shorts b = own_or_heard(own, heard + r * vectors, 2 * pair + 1, vectors);
                shorts_store_inputs(out, shorts_share(a, factor), shorts_share(b, factor));
                out += 2 * SHORT_COLUMNS;
            }
        }
    }
}

static TARGET void fixed_hear(FixedInputs inputs, const int16_t *own, SparseRows sparse,
                              const int16_t *states, int16_t share, int width){
    HAND_ON_ODD_BLOCKS(fixed_hear(inputs, own, sparse, states, share, width))
#define HEAR(vectors) hear_rows(inputs, own, sparse, states, share, vectors)
        FOR_THE_WIDTH(HEAR)}

SPECIALISED void activate_rows(int16_t *states, const int16_t *in, int rows,
                               FixedActivation activation, int vectors)
{
    for (int row = 0; row < rows; row++) {
        Shorts sums[MOST_VECTORS];
        UNROLLED_FOR (v, vectors)
            sums[v] = shorts_load(in + (row * vectors + v) * SHORT_COLUMNS);
        UNROLLED_FOR (v, vectors) {
            int16_t *state = states + (row * vectors + v) * SHORT_COLUMNS;
            shorts_store(state,
                         shorts_add(shorts_load(state), activated(sums, v, activation, vectors)));
        }
    }
}

static TARGET void fixed_activate(int16_t *states, const int16_t *sums, int rows,
                                  FixedActivation activation, int width){
    HAND_ON_ODD_BLOCKS(fixed_activate(states, sums, rows, activation, width))
#define ACTIVATE(vectors) activate_rows(states, sums, rows, activation, vectors)
        FOR_THE_WIDTH(ACTIVATE)}

#define FIXED_OPERATIONS fixed_embed, fixed_hear, fixed_apply, fixed_activate
