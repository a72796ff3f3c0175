/* The evaluation: predicts the points still to come, and says which cells are worth trying for each
 * tile. It runs the network of weights.h in fixed point. */
#ifndef LIMITX_TILES_NETWORK_H
#define LIMITX_TILES_NETWORK_H

#include "tiles/network/weights.h"

typedef struct {
    const Rules *rules;
    const Kernel *kernel;
    Shape shape;
    float *weights;   /* as given */
    int16_t *rounded; /* the same blocks at the same offsets, but for the biases */
    int32_t biases[PHASES][MAX_STEPS][MAX_WIDTH], move_head_biases[MOVE_OUTPUTS];
    OddsTables odds;
} Network;

/* Working memory for one evaluation at a time. */
typedef struct {
    _Alignas(64) int16_t nodes[MAX_NODES * 2 * MAX_WIDTH]; /* each: its state, then what it heard */
    int16_t outputs[MAX_NODES * MAX_WIDTH];
    Graph graph;
    Outlook evaluated; /* whose value the nodes hold */
    int phase;
    Shape shape; /* in that phase */
} Activations;

/* Needed before their first use. No position has an empty bag. */
static inline void activations_forget(Activations *activations)
{
    activations->evaluated = (Outlook){0};
}

/* Copies shape->total floats from `weights`, which need no alignment. False when out of memory. */
bool network_init(Network *network, const Rules *rules, const Kernel *kernel, const Shape *shape,
                  const void *weights);

static inline void network_build_graph(const Network *network, const Outlook *outlook, Graph *graph)
{
    graph_build(network->rules, &network->odds, outlook, graph);
}

/* Safe on a zeroed network too. */
void network_free(Network *network);

/* The points still to come. */
float network_value(const Network *network, const Outlook *outlook, Activations *activations);

/* Far quicker straight after network_value() for the same position. */
void network_score_moves(const Network *network, const Outlook *outlook, Activations *activations,
                         MoveScores *scores);

#endif
