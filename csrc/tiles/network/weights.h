/* The design of the graph network, and the order of its weights.
 *
 * A node starts as f(the sum of its features' vectors). In each round the cells, then the lines,
 * then the hub take a step:  state += f(state * Own + neighbours * Heard + bias).
 * All cells share one set of weights, as do all lines, so what is learnt in one place holds in all.
 *
 * Then the cells and the lines take one more step, and two heads score every tile on every cell, as
 * move_scores.h describes. The move head says where to try the tile if it is drawn now. The bag
 * head says what it adds to the value while it waits: each tile counts once, on its best cell,
 * which sums over neighbours cannot express.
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
    MOVE_STEPS = 2, /* cells and lines take one more step each, to score tiles */
    MAX_STEPS = NODE_KINDS * MAX_ROUNDS + MOVE_STEPS
};

/* The value is read from these three vectors. */
enum { POOL_STAKED_LINES, POOL_LINES, POOL_HUB, POOLS };

enum { MOVE_HEAD, BAG_HEAD, HEADS };

/* Where each block of weights starts, in floats. */
typedef struct {
    int width, rounds, steps;
    bool gated;
    size_t embeddings; /* [features][width] */
    size_t matrices;   /* [phases][steps][Own, Heard][width][width] */
    size_t biases;     /* [phases][steps][width] */
    size_t value_head; /* [phases][POOLS][width] */
    size_t move_head;  /* [phases][cells, lines][width][MOVE_OUTPUTS] */
    size_t bag_head;   /* the same; zero in a network that never learnt it */
    size_t total;
} Shape;

static const float POINTS_PER_OUTPUT = 4;
static const float POINTS_PER_BAG_SCORE = .25f;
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

static inline size_t shape_head(const Shape *shape, int head, int kind)
{
    size_t start = head == BAG_HEAD ? shape->bag_head : shape->move_head;
    return start + (size_t)(kind * shape->width * MOVE_OUTPUTS);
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
