/* The design of the graph network, and the order of its weights.
 *
 * A node starts as f(the sum of its features' vectors). In each round the cells, then the lines,
 * then the hub take a step:  state += f(state * Own + neighbours * Heard + bias).
 * All cells share one set of weights, as do all lines, so what is learnt in one place holds in all.
 *
 * The features are those of facts.h, odds.h and house_rules.h. Each quarter of the game has its own
 * steps and heads, which costs a search nothing. f is the rectifier, or else the gate of kernel.h,
 * which multiplies numbers with one another, as a value does chances and points.
 */
#ifndef LIMITX_TILES_WEIGHTS_H
#define LIMITX_TILES_WEIGHTS_H

#include <stddef.h>

#include "common/kernels/kernel.h"
#include "tiles/network/move_scores.h"

enum {
    LAYOUT = 4, /* as network files name it; any change in what a weight means needs a new one */
    PHASES = 4, /* equal parts of the game, the last one first */
    MAX_WIDTH = FIXED_MOST_WIDTH,
    MAX_ROUNDS = 6,
    MOVE_STEPS = 2, /* cells and lines take one more step each, only to score moves */
    MAX_STEPS = NODE_KINDS * MAX_ROUNDS + MOVE_STEPS
};

/* The value is read from these three vectors. */
enum { POOL_STAKED_LINES, POOL_LINES, POOL_HUB, POOLS };

/* Where each block of weights starts, in floats. */
typedef struct {
    int width, rounds, steps;
    bool gated;
    size_t embeddings; /* [features][width] */
    size_t matrices;   /* [phases][steps][Own, Heard][width][width] */
    size_t biases;     /* [phases][steps][width] */
    size_t value_head; /* [phases][POOLS][width] */
    size_t move_head;  /* [phases][cells, lines][width][MOVE_OUTPUTS] */
    size_t total;
} Shape;

static const float POINTS_PER_OUTPUT = 4;
static const float SHARE_PER_LINE = .25f;
static const float SHARE_PER_POINT_AT_STAKE = 1.f / 32;
/* Keeps sums over a node's neighbours near the size of one state. */
static const float HEARING[NODE_KINDS] = {.4f, .3f, .06f};

/* False when the width or the number of rounds is not supported. */
bool shape_init(Shape *shape, bool gated, int width, int rounds);

/* The same shape, with each block starting at one phase's part of it. */
Shape shape_in_phase(const Shape *shape, int phase);

static inline int shape_phase(const Rules *rules, int empty_cells)
{
    return max(empty_cells - 1, 0) * PHASES / rules->cell_count;
}

static inline size_t shape_matrix(const Shape *shape, int step, bool heard)
{
    return shape->matrices + (size_t)((2 * step + heard) * shape->width * shape->width);
}

static inline size_t shape_move_head(const Shape *shape, int kind)
{
    return shape->move_head + (size_t)(kind * shape->width * MOVE_OUTPUTS);
}

static inline SparseRows graph_features(const Graph *graph)
{
    return (SparseRows){graph->feature_starts, graph->features, graph->kind_starts[NODE_KINDS]};
}

static inline SparseRows graph_edges(const Graph *graph, int kind)
{
    int start = graph->kind_starts[kind];
    return (SparseRows){graph->edge_starts + start, graph->edges,
                        graph->kind_starts[kind + 1] - start};
}

/* Takes the outputs of the graph's nodes, and folds in those that are per point at stake. */
void shape_finish_scores(const Graph *graph, MoveScores *scores);

#endif
