#include "tiles/network.h"

#include <string.h>

bool shape_init(Shape *shape, int width, int rounds)
{
    if (width <= 0 || width > MAX_WIDTH || width % KERNEL_WIDTH_STEP || rounds < 1 ||
        rounds > MAX_ROUNDS)
        return false;
    *shape = (Shape){.width = width, .rounds = rounds, .steps = NODE_KINDS * rounds + MOVE_STEPS};
    shape->matrices = shape->embeddings + (size_t)(FEATURE_COUNT * width);
    shape->biases = shape_matrix(shape, shape->steps, false);
    shape->value_head = shape->biases + (size_t)(shape->steps * width);
    shape->move_head = shape->value_head + (size_t)(POOLS * width);
    shape->total = shape_move_head(shape, MOVE_STEPS);
    return true;
}

static void take_step(const Network *network, Activations *activations, StepTrace *traces, int step)
{
    const Kernel *kernel = network->kernel;
    const Shape *shape = &network->shape;
    int kind = step % NODE_KINDS, width = shape->width;
    SparseRows edges = graph_edges(&activations->graph, kind);
    float *own = activations->states + activations->graph.kind_starts[kind] * width;
    StepTrace *trace = traces ? &traces[step] : &activations->scratch;
    if (traces)
        memcpy(trace->own, own, sizeof(float) * (size_t)(edges.rows * width));

    kernel->gather(trace->heard, edges, activations->states, HEARING[kind], width);
    kernel->fill_rows(trace->sums, network->weights + shape->biases + step * width, edges.rows,
                      width);
    kernel->multiply_add(trace->sums, matrix_view(own, edges.rows, width),
                         network->weights + shape_matrix(shape, step, false), width);
    kernel->multiply_add(trace->sums, matrix_view(trace->heard, edges.rows, width),
                         network->weights + shape_matrix(shape, step, true), width);
    kernel->add_relu(own, own, trace->sums, edges.rows * width);
}

static void pool(const Network *network, Activations *activations)
{
    const float SHARE_PER_LINE = .25f;
    const Graph *graph = &activations->graph;
    int width = network->shape.width;
    int lines = graph->kind_starts[HUB_NODE] - graph->kind_starts[LINE_NODES];
    for (int line = 0; line < lines; line++) {
        activations->line_shares[POOL_STAKED_LINES * lines + line] =
            SHARE_PER_POINT_AT_STAKE * graph->stakes[line];
        activations->line_shares[POOL_LINES * lines + line] = SHARE_PER_LINE;
    }
    memset(activations->pools, 0, sizeof(float) * (size_t)(POOL_HUB * width));
    network->kernel->multiply_add(
        activations->pools, matrix_view(activations->line_shares, 2, lines),
        activations->states + graph->kind_starts[LINE_NODES] * width, width);
    memcpy(activations->pools + POOL_HUB * width,
           activations->states + graph->kind_starts[HUB_NODE] * width,
           sizeof(float) * (size_t)width);
}

/* Keeps KERNEL_WIDTH_STEP running sums, which a compiler may vectorise without changing a bit. */
static float dot(const float *a, const float *b, int length)
{
    float lanes[KERNEL_WIDTH_STEP] = {0}, total = 0;
    for (int i = 0; i < length; i += KERNEL_WIDTH_STEP)
        for (int lane = 0; lane < KERNEL_WIDTH_STEP; lane++)
            lanes[lane] += a[i + lane] * b[i + lane];
    for (int lane = 0; lane < KERNEL_WIDTH_STEP; lane++)
        total += lanes[lane];
    return total;
}

float network_value(const Network *network, const Outlook *outlook, Activations *activations,
                    StepTrace *traces)
{
    const Shape *shape = &network->shape;
    Graph *graph = &activations->graph;
    float *states = activations->states;
    features_build(network->rules, outlook, graph);
    network->kernel->gather(states, graph_features(graph), network->weights + shape->embeddings, 1,
                            shape->width);
    network->kernel->add_relu(states, NULL, states, graph->kind_starts[NODE_KINDS] * shape->width);
    for (int step = 0; step < shape->steps - MOVE_STEPS; step++)
        take_step(network, activations, traces, step);
    pool(network, activations);
    return graph->prior + POINTS_PER_OUTPUT * dot(activations->pools,
                                                  network->weights + shape->value_head,
                                                  POOLS * shape->width);
}

void network_score_moves(const Network *network, Activations *activations, StepTrace *traces,
                         MoveScores *scores)
{
    const Shape *shape = &network->shape;
    const Graph *graph = &activations->graph;
    const int *starts = graph->kind_starts;
    scores->cells = graph->cells;
    scores->lines = graph->lines;
    scores->first_line_node = starts[LINE_NODES];
    memset(scores->outputs, 0, sizeof(float) * MOVE_OUTPUTS * (size_t)starts[HUB_NODE]);
    for (int kind = 0; kind < MOVE_STEPS; kind++) {
        take_step(network, activations, traces, shape->steps - MOVE_STEPS + kind);
        network->kernel->multiply_add(scores->outputs + starts[kind] * MOVE_OUTPUTS,
                                      matrix_view(activations->states + starts[kind] * shape->width,
                                                  starts[kind + 1] - starts[kind], shape->width),
                                      network->weights + shape_move_head(shape, kind),
                                      MOVE_OUTPUTS);
    }
    for (int line = 0; line < count(graph->lines); line++) {
        float *outputs = scores->outputs + (starts[LINE_NODES] + line) * MOVE_OUTPUTS;
        for (int i = 0; i < STAKED_OUTPUTS; i++)
            outputs[i] +=
                SHARE_PER_POINT_AT_STAKE * graph->stakes[line] * outputs[STAKED_OUTPUTS + i];
    }
}
