#include "tiles/network/network.h"

#include <string.h>

#include "common/platform/system.h"

#include "tiles/network/bag_scores.h"

enum { CACHE_LINE = 64, HEAD_BITS = 12 /* behind the point in the value head, which reaches 8 */ };

static int16_t *round_block(char **memory, const float *weights, size_t length, int bits)
{
    int16_t *rounded = (int16_t *)*memory;
    for (size_t i = 0; i < length; i++)
        rounded[i] = (int16_t)fixed_round(weights[i], bits, INT16_MAX);
    *memory += (length * sizeof *rounded + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return rounded;
}

static void round_phase(Network *network, int phase, char **memory)
{
    Shape shape = shape_in_phase(&network->shape, phase);
    FixedOrder order = network->kernel->fixed_order;
    const float *weights = network->weights;
    int width = shape.width;
    /* Own and Heard lie end to end, and so make one matrix over a node's whole row. */
    for (int step = 0; step < shape.steps; step++, *memory += fixed_layer_bytes(2 * width, width))
        network->steps[phase][step] =
            fixed_layer_init(*memory, order, weights + shape_matrix(&shape, step, false),
                             weights + shape.biases + step * width, 2 * width, width);
    for (int head = 0; head < HEADS; head++)
        for (int kind = 0; kind < MOVE_STEPS; kind++) {
            network->heads[phase][head][kind] =
                fixed_layer_init(*memory, order, weights + shape_head(&shape, head, kind), NULL,
                                 width, MOVE_OUTPUTS);
            *memory += fixed_layer_bytes(width, MOVE_OUTPUTS);
        }
}

bool network_init(Network *network, const Rules *rules, const Kernel *kernel, const Shape *shape,
                  const void *weights)
{
    int width = shape->width;
    size_t head_length = shape->move_head - shape->value_head;
    size_t layers = (size_t)shape->steps * fixed_layer_bytes(2 * width, width) +
                    HEADS * MOVE_STEPS * fixed_layer_bytes(width, MOVE_OUTPUTS);
    size_t blocks = (shape->matrices + head_length) * sizeof(int16_t) + 2 * CACHE_LINE;
    network->rules = rules;
    network->kernel = kernel;
    network->shape = *shape;
    network->weights =
        memory_aligned(CACHE_LINE, shape->total * sizeof(float) + PHASES * layers + blocks);
    if (!network->weights)
        return false;
    memcpy(network->weights, weights, shape->total * sizeof(float));
    char *memory = (char *)(network->weights + shape->total);
    network->embeddings = round_block(&memory, network->weights, shape->matrices, FIXED_STATE_BITS);
    network->value_heads =
        round_block(&memory, network->weights + shape->value_head, head_length, HEAD_BITS);
    for (int phase = 0; phase < PHASES; phase++)
        round_phase(network, phase, &memory);
    network->reads_bag = false;
    for (size_t i = shape->bag_head; i < shape->total; i++)
        network->reads_bag |= network->weights[i] != 0;
    odds_tables_init(&network->odds, rules);
    return true;
}

void network_free(Network *network) { memory_free(network->weights); }

static FixedActivation activation_of(const Network *network)
{
    return network->shape.gated ? FIXED_GATED : FIXED_RECTIFIED;
}

static int16_t *nodes_of(const Network *network, Activations *activations, int kind)
{
    return activations->nodes + activations->graph.kind_starts[kind] * network->shape.width;
}

/* Fills the outputs of one kind of node from their states, and from those that `edges` lists. */
static void apply(const Network *network, Activations *activations, int kind, SparseRows edges,
                  const FixedLayer *layer)
{
    int width = network->shape.width;
    FixedInputs inputs = {activations->inputs, activations->input_steps};
    int16_t share = (int16_t)(HEARING[kind] * (1 << FIXED_SHARE_BITS));
    network->kernel->fixed_hear(inputs, nodes_of(network, activations, kind), edges,
                                activations->nodes, share, width);
    network->kernel->fixed_apply(activations->outputs, inputs, 2 * width, edges.rows, layer);
}

static void begin(const Network *network, const Outlook *outlook, Activations *activations)
{
    activations->phase = shape_phase(network->rules, count(outlook->empty));
    activations->evaluated = *outlook;
    activations->steps_taken = 0;
    network_build_graph(network, outlook, &activations->graph);
    network->kernel->fixed_embed(activations->nodes, graph_features(&activations->graph),
                                 network->embeddings, activation_of(network), network->shape.width);
}

static void take_steps(const Network *network, Activations *activations, int until)
{
    for (; activations->steps_taken < until; activations->steps_taken++) {
        int step = activations->steps_taken, kind = step % NODE_KINDS;
        SparseRows edges = graph_edges(&activations->graph, kind);
        apply(network, activations, kind, edges, &network->steps[activations->phase][step]);
        network->kernel->fixed_activate(nodes_of(network, activations, kind), activations->outputs,
                                        edges.rows, activation_of(network), network->shape.width);
    }
}

static void score_tiles(const Network *network, Activations *activations, int head,
                        MoveScores *scores)
{
    static const uint16_t NO_EDGES[MAX_CELLS + 1] = {0};
    const int *starts = activations->graph.kind_starts;
    take_steps(network, activations, network->shape.steps);
    for (int kind = 0; kind < MOVE_STEPS; kind++) {
        int rows = starts[kind + 1] - starts[kind];
        float *outputs = scores->outputs + starts[kind] * MOVE_OUTPUTS;
        apply(network, activations, kind, (SparseRows){NO_EDGES, NULL, rows},
              &network->heads[activations->phase][head][kind]);
        for (int i = 0; i < rows * MOVE_OUTPUTS; i++)
            outputs[i] = (float)activations->outputs[i] / (1 << FIXED_STATE_BITS);
    }
    shape_finish_scores(&activations->graph, scores);
}

/* One pool's part of the value head, applied to one node. */
static float read_out(const Network *network, int phase, const int16_t *state, int pool)
{
    int width =
        network->shape.width & -FIXED_BLOCK; /* no change, but the loop needs no remainder */
    const int16_t *head = network->value_heads + (phase * POOLS + pool) * width;
    uint32_t sum = 0;
    for (int i = 0; i < width; i++)
        sum += (uint32_t)(state[i] * head[i]);
    return (float)(int32_t)sum / (1 << (FIXED_STATE_BITS + HEAD_BITS));
}

float network_value(const Network *network, const Outlook *outlook, Activations *activations)
{
    const Shape *shape = &network->shape;
    const Graph *graph = &activations->graph;
    begin(network, outlook, activations);
    take_steps(network, activations, shape->steps - MOVE_STEPS);

    const int16_t *node = nodes_of(network, activations, LINE_NODES);
    int phase = activations->phase;
    float output = 0;
    for (int line = 0; line < count(graph->lines); line++, node += shape->width)
        output += SHARE_PER_POINT_AT_STAKE * graph->stakes[line] *
                      read_out(network, phase, node, POOL_STAKED_LINES) +
                  SHARE_PER_LINE * read_out(network, phase, node, POOL_LINES);
    float value =
        graph->prior + POINTS_PER_OUTPUT * (output + read_out(network, phase, node, POOL_HUB));
    if (!network->reads_bag)
        return value;
    MoveScores scores;
    score_tiles(network, activations, BAG_HEAD, &scores);
    return value +
           POINTS_PER_BAG_SCORE * bag_scores_at_best(network->rules, outlook, &scores, NULL);
}

void network_score_moves(const Network *network, const Outlook *outlook, Activations *activations,
                         MoveScores *scores)
{
    if (!activations_hold(activations, outlook))
        begin(network, outlook, activations);
    score_tiles(network, activations, MOVE_HEAD, scores);
}
