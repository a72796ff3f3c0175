/* The evaluation: a graph network that predicts the points still to come, and says which cells are
 * worth trying for each tile.
 *
 * A node starts as the rectified sum of its features' vectors. In each round the cells, then the
 * lines, then the hub take a step:  state += relu(state * Own + neighbours * Heard + bias).
 * All cells share one set of weights, as do all lines, so what is learnt in one place holds in all. */
#ifndef LIMITX_TILES_NETWORK_H
#define LIMITX_TILES_NETWORK_H

#include <stddef.h>

#include "common/kernel.h"
#include "tiles/features.h"

enum { MAX_WIDTH = 128, MAX_ROUNDS = 6, MAX_STEPS = NODE_KINDS * MAX_ROUNDS + 1 };

/* The value is read from these three vectors. */
enum { POOL_STAKED_LINES, POOL_LINES, POOL_HUB, POOLS };

/* Where each block of weights starts, in floats. */
typedef struct {
    int width, rounds;
    int steps;         /* the last one is taken by the cells, and only for the move scores */
    size_t embeddings; /* [FEATURE_COUNT][width] */
    size_t matrices;   /* [steps][Own, Heard][width][width] */
    size_t biases;     /* [steps][width] */
    size_t value_head; /* [POOLS][width] */
    size_t move_head;  /* [width][MOVE_FEATURES] */
    size_t total;
} Shape;

typedef struct {
    const Rules *rules;
    const Kernel *kernel;
    Shape shape;
    const float *weights;
} Network;

/* What one step computed, for the nodes that took it. */
typedef struct {
    _Alignas(64) float own[MAX_CELLS * MAX_WIDTH];
    float heard[MAX_CELLS * MAX_WIDTH], sums[MAX_CELLS * MAX_WIDTH];
} StepTrace;

/* Working memory for one evaluation at a time. */
typedef struct {
    _Alignas(64) float states[MAX_NODES * MAX_WIDTH];
    float pools[POOLS * MAX_WIDTH];
    float line_shares[2 * MAX_LINES]; /* of each line in the first two pools */
    Graph graph;
    StepTrace scratch;
} Activations;

/* A cell's promise for a tile is a sum of these; see features_of_move(). */
typedef struct {
    CellSet cells;
    float outputs[MAX_CELLS][MOVE_FEATURES]; /* row i is for the i-th of `cells` */
} MoveScores;

static const float POINTS_PER_OUTPUT = 4;
/* Keeps sums over a node's neighbours near the size of one state. */
static const float HEARING[NODE_KINDS] = {.4f, .3f, .06f};

/* False when the width or the number of rounds is not supported. */
bool shape_init(Shape *shape, int width, int rounds);

static inline size_t shape_matrix(const Shape *shape, int step, bool heard)
{
    return shape->matrices + (size_t)((2 * step + heard) * shape->width * shape->width);
}

static inline SparseRows graph_features(const Graph *graph)
{
    return (SparseRows){graph->feature_starts, graph->features, graph->kind_starts[NODE_KINDS]};
}

static inline SparseRows graph_edges(const Graph *graph, int kind)
{
    int start = graph->kind_starts[kind];
    return (SparseRows){graph->edge_starts + start, graph->edges, graph->kind_starts[kind + 1] - start};
}

/* The points still to come. Training passes `traces`, one for each step; others pass NULL. */
float network_value(const Network *network, const Outlook *outlook, Activations *activations,
                    StepTrace *traces);

/* Follows network_value() on the same activations. */
void network_score_moves(const Network *network, Activations *activations, StepTrace *traces,
                         MoveScores *scores);

/* Fills promise[i], for the i-th of scores->cells, with the log-odds that it is best for `tile`. */
void network_promise(const Rules *rules, const Outlook *outlook, const MoveScores *scores, int tile,
                     float *promise);

#endif
