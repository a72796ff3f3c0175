#include "tiles/network/network.h"

#include <string.h>

#include "common/platform/system.h"

enum {
    CACHE_LINE = 64,
    PRODUCT_BITS = FIXED_STATE_BITS + FIXED_WEIGHT_BITS,
    HALF_A_STEP = 1 << (FIXED_WEIGHT_BITS - 1)
};

static void round_block(Network *network, size_t start, size_t end, int bits)
{
    for (size_t i = start; i < end; i++)
        network->rounded[i] = (int16_t)fixed_round(network->weights[i], bits, INT16_MAX);
}

static void round_matrix(Network *network, size_t start, int terms, int width)
{
    const float *weight = network->weights + start;
    FixedOrder order = network->kernel->fixed_order;
    for (int term = 0; term < terms; term++)
        for (int column = 0; column < width; column++)
            network->rounded[start + fixed_weight_index(order, terms, term, column)] =
                (int16_t)fixed_round(*weight++, FIXED_WEIGHT_BITS, INT16_MAX);
}

static void round_phase(Network *network, int phase)
{
    Shape shape = shape_in_phase(&network->shape, phase);
    int width = shape.width;
    for (int step = 0; step < shape.steps; step++) {
        /* Own and Heard lie end to end, and so make one matrix over a node's whole row. */
        round_matrix(network, shape_matrix(&shape, step, false), 2 * width, width);
        const float *biases = network->weights + shape.biases + step * width;
        for (int i = 0; i < width; i++)
            network->biases[phase][step][i] =
                fixed_round(biases[i], PRODUCT_BITS, 1 << 30) + HALF_A_STEP;
    }
    for (int kind = 0; kind < MOVE_STEPS; kind++)
        round_matrix(network, shape_move_head(&shape, kind), width, MOVE_OUTPUTS);
}

static void round_weights(Network *network)
{
    const Shape *shape = &network->shape;
    round_block(network, shape->embeddings, shape->matrices, FIXED_STATE_BITS);
    round_block(network, shape->value_head, shape->move_head, FIXED_WEIGHT_BITS);
    for (int phase = 0; phase < PHASES; phase++)
        round_phase(network, phase);
    for (int i = 0; i < MOVE_OUTPUTS; i++)
        network->move_head_biases[i] = HALF_A_STEP;
}

bool network_init(Network *network, const Rules *rules, const Kernel *kernel, const Shape *shape,
                  const void *weights)
{
    size_t bytes = shape->total * (sizeof(float) + sizeof(int16_t));
    network->rules = rules;
    network->kernel = kernel;
    network->shape = *shape;
    network->weights = memory_aligned(CACHE_LINE, bytes);
    if (!network->weights)
        return false;
    network->rounded = (int16_t *)(network->weights + shape->total);
    memcpy(network->weights, weights, shape->total * sizeof(float));
    round_weights(network);
    odds_tables_init(&network->odds, rules);
    return true;
}

void network_free(Network *network) { memory_free(network->weights); }

static FixedRows nodes_from(const Network *network, Activations *activations, int node)
{
    int pitch = 2 * network->shape.width;
    return (FixedRows){activations->nodes + node * pitch, pitch};
}

static void take_step(const Network *network, Activations *activations, int step)
{
    const Kernel *kernel = network->kernel;
    int kind = step % NODE_KINDS, width = network->shape.width;
    SparseRows edges = graph_edges(&activations->graph, kind);
    FixedRows own = nodes_from(network, activations, activations->graph.kind_starts[kind]);
    FixedLayer layer = {network->rounded + shape_matrix(&activations->shape, step, false),
                        network->biases[activations->phase][step], 2 * width, width};
    kernel->fixed_gather((FixedRows){own.data + width, own.pitch}, edges,
                         nodes_from(network, activations, 0),
                         (int16_t)fixed_round(HEARING[kind], FIXED_SHARE_BITS, INT16_MAX), width);
    kernel->fixed_apply(activations->outputs, own, edges.rows, &layer);
    if (network->shape.gated)
        kernel->fixed_gate(own, true, activations->outputs, edges.rows, width);
    else
        kernel->fixed_add_relu(own, activations->outputs, edges.rows, width);
}

static void start_nodes(const Network *network, Activations *activations)
{
    int width = network->shape.width;
    SparseRows features = graph_features(&activations->graph);
    FixedRows nodes = nodes_from(network, activations, 0), sums = {activations->outputs, width};
    FixedRows embeddings = {network->rounded + network->shape.embeddings, width};
    if (network->shape.gated) {
        network->kernel->fixed_embed(sums, features, embeddings, INT16_MIN, width);
        network->kernel->fixed_gate(nodes, false, sums.data, features.rows, width);
    } else {
        network->kernel->fixed_embed(nodes, features, embeddings, 0, width);
    }
}

/* One pool's part of the value head, applied to one node. */
static float read_out(const Network *network, const Shape *shape, const int16_t *state, int pool)
{
    int width = shape->width;
    const int16_t *head = network->rounded + shape->value_head + pool * width;
    uint32_t sum = 0;
    for (int i = 0; i < width; i++)
        sum += (uint32_t)(state[i] * head[i]);
    return (float)(int32_t)sum / (1 << PRODUCT_BITS);
}

float network_value(const Network *network, const Outlook *outlook, Activations *activations)
{
    const Shape *shape = &activations->shape;
    Graph *graph = &activations->graph;
    activations->evaluated = *outlook;
    activations->phase = shape_phase(network->rules, count(outlook->empty));
    activations->shape = shape_in_phase(&network->shape, activations->phase);
    network_build_graph(network, outlook, graph);
    start_nodes(network, activations);
    for (int step = 0; step < shape->steps - MOVE_STEPS; step++)
        take_step(network, activations, step);

    FixedRows node = nodes_from(network, activations, graph->kind_starts[LINE_NODES]);
    float output = 0;
    for (int line = 0; line < count(graph->lines); line++, node.data += node.pitch)
        output += SHARE_PER_POINT_AT_STAKE * graph->stakes[line] *
                      read_out(network, shape, node.data, POOL_STAKED_LINES) +
                  SHARE_PER_LINE * read_out(network, shape, node.data, POOL_LINES);
    return graph->prior +
           POINTS_PER_OUTPUT * (output + read_out(network, shape, node.data, POOL_HUB));
}

void network_score_moves(const Network *network, const Outlook *outlook, Activations *activations,
                         MoveScores *scores)
{
    if (memcmp(&activations->evaluated, outlook, sizeof *outlook) != 0)
        network_value(network, outlook, activations);
    activations_forget(activations);
    const Shape *shape = &activations->shape;
    const int *starts = activations->graph.kind_starts;
    for (int kind = 0; kind < MOVE_STEPS; kind++) {
        int rows = starts[kind + 1] - starts[kind];
        FixedLayer head = {network->rounded + shape_move_head(shape, kind),
                           network->move_head_biases, shape->width, MOVE_OUTPUTS};
        take_step(network, activations, shape->steps - MOVE_STEPS + kind);
        network->kernel->fixed_apply(activations->outputs,
                                     nodes_from(network, activations, starts[kind]), rows, &head);
        for (int i = 0; i < rows * MOVE_OUTPUTS; i++)
            scores->outputs[starts[kind] * MOVE_OUTPUTS + i] =
                (float)activations->outputs[i] / (1 << FIXED_STATE_BITS);
    }
    shape_finish_scores(&activations->graph, scores);
}
