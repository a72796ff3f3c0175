#include "tiles/training/forward.h"

#include <string.h>

#include "tiles/network/bag_scores.h"

static void activate(const Network *network, float *states, bool adds, const float *sums, int rows)
{
    int width = network->shape.width;
    if (network->shape.gated)
        network->kernel->gate(states, adds, sums, rows, width);
    else
        network->kernel->add_relu(states, adds ? states : NULL, sums, rows * width);
}

static void take_step(const Network *network, Trace *trace, int step)
{
    const Kernel *kernel = network->kernel;
    const Shape *shape = &trace->shape;
    int kind = step % NODE_KINDS, width = shape->width;
    SparseRows edges = graph_edges(&trace->graph, kind);
    float *own = trace->states + trace->graph.kind_starts[kind] * width;
    StepTrace *kept = &trace->steps[step];
    memcpy(kept->own, own, sizeof(float) * (size_t)(edges.rows * width));

    kernel->gather(kept->heard, edges, trace->states, HEARING[kind], width);
    kernel->fill_rows(kept->sums, network->weights + shape->biases + step * width, edges.rows,
                      width);
    kernel->multiply_add(kept->sums, matrix_view(own, edges.rows, width),
                         network->weights + shape_matrix(shape, step, false), width);
    kernel->multiply_add(kept->sums, matrix_view(kept->heard, edges.rows, width),
                         network->weights + shape_matrix(shape, step, true), width);
    activate(network, own, true, kept->sums, edges.rows);
}

static void pool(const Network *network, Trace *trace)
{
    const Graph *graph = &trace->graph;
    int width = network->shape.width;
    int lines = graph->kind_starts[HUB_NODE] - graph->kind_starts[LINE_NODES];
    for (int line = 0; line < lines; line++) {
        trace->line_shares[POOL_STAKED_LINES * lines + line] =
            SHARE_PER_POINT_AT_STAKE * graph->stakes[line];
        trace->line_shares[POOL_LINES * lines + line] = SHARE_PER_LINE;
    }
    memset(trace->pools, 0, sizeof(float) * (size_t)(POOL_HUB * width));
    network->kernel->multiply_add(trace->pools, matrix_view(trace->line_shares, 2, lines),
                                  trace->states + graph->kind_starts[LINE_NODES] * width, width);
    memcpy(trace->pools + POOL_HUB * width, trace->states + graph->kind_starts[HUB_NODE] * width,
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

static float find_value(const Network *network, const Outlook *outlook, Trace *trace)
{
    const Shape *shape = &trace->shape;
    Graph *graph = &trace->graph;
    trace->shape =
        shape_in_phase(&network->shape, shape_phase(network->rules, count(outlook->empty)));
    network_build_graph(network, outlook, graph);
    network->kernel->gather(trace->embedded, graph_features(graph),
                            network->weights + shape->embeddings, 1, shape->width);
    activate(network, trace->states, false, trace->embedded, graph->kind_starts[NODE_KINDS]);
    for (int step = 0; step < shape->steps - MOVE_STEPS; step++)
        take_step(network, trace, step);
    pool(network, trace);
    return graph->prior + POINTS_PER_OUTPUT * dot(trace->pools,
                                                  network->weights + shape->value_head,
                                                  POOLS * shape->width);
}

static void score_tiles(const Network *network, Trace *trace, int head)
{
    MoveScores *scores = &trace->scores[head];
    const Shape *shape = &trace->shape;
    const Graph *graph = &trace->graph;
    const int *starts = graph->kind_starts;
    memset(scores->outputs, 0, sizeof(float) * MOVE_OUTPUTS * (size_t)starts[HUB_NODE]);
    for (int kind = 0; kind < MOVE_STEPS; kind++)
        network->kernel->multiply_add(scores->outputs + starts[kind] * MOVE_OUTPUTS,
                                      matrix_view(trace->states + starts[kind] * shape->width,
                                                  starts[kind + 1] - starts[kind], shape->width),
                                      network->weights + shape_head(shape, head, kind),
                                      MOVE_OUTPUTS);
    shape_finish_scores(graph, scores);
}

float forward_pass(const Network *network, const Outlook *outlook, Trace *trace)
{
    float value = find_value(network, outlook, trace);
    for (int step = network->shape.steps - MOVE_STEPS; step < network->shape.steps; step++)
        take_step(network, trace, step);
    for (int head = 0; head < HEADS; head++)
        score_tiles(network, trace, head);
    return value + POINTS_PER_BAG_SCORE * bag_scores_at_best(network->rules, outlook,
                                                             &trace->scores[BAG_HEAD],
                                                             trace->homes);
}
