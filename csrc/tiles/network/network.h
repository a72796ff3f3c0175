/* The evaluation: predicts the points still to come, and says which cells are worth trying for each
 * tile. It runs the network of weights.h in fixed point. */
#ifndef LIMITX_TILES_NETWORK_H
#define LIMITX_TILES_NETWORK_H

#include "tiles/network/weights.h"

typedef struct {
    const Rules *rules;
    const Kernel *kernel;
    Shape shape;
    float *weights; /* as given; the rest is rounded from them, and lies in the same memory */
    int16_t *embeddings, *value_heads;
    FixedLayer steps[PHASES][MAX_STEPS], heads[PHASES][HEADS][MOVE_STEPS];
    bool reads_bag; /* else its bag head is zero, and a value needs no steps after the rounds */
    OddsTables odds;
} Network;

/* Working memory for one evaluation at a time. */
typedef struct {
    _Alignas(64) int16_t nodes[MAX_NODES * MAX_WIDTH];
    int16_t inputs[MAX_CELLS * 2 * MAX_WIDTH], outputs[MAX_CELLS * MAX_WIDTH]; /* of one step */
    float input_steps[MAX_CELLS];
    Graph graph;
    Outlook evaluated; /* whose value the nodes hold */
    int phase, steps_taken;
} Activations;

/* Needed before their first use. No position has an empty bag. */
static inline void activations_forget(Activations *activations)
{
    activations->evaluated = (Outlook){0};
}

static inline bool activations_hold(const Activations *activations, const Outlook *outlook)
{
    return memcmp(&activations->evaluated, outlook, sizeof *outlook) == 0;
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
