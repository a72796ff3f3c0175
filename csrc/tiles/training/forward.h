/* The network in floats, keeping all that backpropagation needs. Only training runs it this way. */
#ifndef LIMITX_TILES_FORWARD_H
#define LIMITX_TILES_FORWARD_H

#include "tiles/network/network.h"

/* What one step computed, for the nodes that took it. */
typedef struct {
    _Alignas(64) float own[MAX_CELLS * MAX_WIDTH];
    float heard[MAX_CELLS * MAX_WIDTH], sums[MAX_CELLS * MAX_WIDTH];
} StepTrace;

typedef struct {
    _Alignas(64) float states[MAX_NODES * MAX_WIDTH];
    float embedded[MAX_NODES * MAX_WIDTH]; /* the sums of the features' vectors */
    float pools[POOLS * MAX_WIDTH];
    float line_shares[2 * MAX_LINES]; /* of each line in the first two pools */
    Graph graph;
    Shape shape; /* in the position's phase */
    StepTrace steps[MAX_STEPS];
    MoveScores scores[HEADS];
    int homes[MAX_TILES]; /* the best cell for each tile, by the bag head */
} Trace;

/* Returns the points still to come. */
float forward_pass(const Network *network, const Outlook *outlook, Trace *trace);

#endif
