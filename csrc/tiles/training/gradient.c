#include "tiles/training/gradient.h"

#include <math.h>
#include <string.h>

#include "common/platform/system.h"
#include "tiles/rules/play.h"
#include "tiles/training/forward.h"

/* A batch is always summed in this many parts, so that threads cannot change the rounding. */
enum { SHARDS = 2 };

/* Errors beyond these many points pull no harder (Huber loss): wild boards must not drown good
 * ones.
 */
static const float LEVEL_CAP = 3, GAP_CAP = 1.5f;
/* An error that twins share changes no choice between them, so their gap counts for more. */
static const float LEVEL_WEIGHT = 2, GAP_WEIGHT = 4;
/* For the move scores of the tile that was tried everywhere, and of each of the others. */
static const float DRAWN_TILE_WEIGHT = 6, OTHER_TILE_WEIGHT = 1.5f;
/* A cell this many points short of the best is to be thought e times less promising. */
static const float MOVE_TEMPERATURE = 3;

/* One twin's way through the network. */
typedef struct {
    Trace trace;
    Position position;
} Pass;

typedef struct {
    Rules rules;     /* of the sample in hand */
    Network network; /* the batch's, with those */
    Pass passes[TWINS];
    const Trace *trace; /* the one being undone */
    /* Slopes are derivatives of the loss. */
    _Alignas(64) float state_slopes[MAX_NODES * MAX_WIDTH];
    float sum_slopes[MAX_NODES * MAX_WIDTH], heard_slopes[MAX_CELLS * MAX_WIDTH];
    float output_slopes[MAX_NODES * MOVE_OUTPUTS];
    float *gradient;
    Losses losses;
} Shard;

typedef struct {
    const Network *network;
    float *transposed; /* the weights from shape.matrices on, with each matrix transposed */
    const Sample *samples;
    size_t sample_count;
    Shard *shards;
} Batch;

static const float *transposed_at(const Batch *batch, size_t offset)
{
    return batch->transposed + (offset - batch->network->shape.matrices);
}

static void add_rows(float *total, const float *rows, int row_count, int width)
{
    for (int row = 0; row < row_count; row++)
        for (int i = 0; i < width; i++)
            total[i] += rows[row * width + i];
}

/* Fills shard->sum_slopes. */
static void undo_activation(const Network *network, Shard *shard, const float *state_slopes,
                            const float *sums, int rows)
{
    int width = network->shape.width;
    if (network->shape.gated)
        network->kernel->undo_gate(shard->sum_slopes, state_slopes, sums, rows, width);
    else
        network->kernel->pass_where_positive(shard->sum_slopes, state_slopes, sums, rows * width);
}

static void undo_step(const Batch *batch, Shard *shard, int step)
{
    const Kernel *kernel = batch->network->kernel;
    const Shape *shape = &shard->trace->shape;
    const Graph *graph = &shard->trace->graph;
    const StepTrace *kept = &shard->trace->steps[step];
    int kind = step % NODE_KINDS, width = shape->width;
    SparseRows edges = graph_edges(graph, kind);
    float *own_slopes = shard->state_slopes + graph->kind_starts[kind] * width;
    size_t own = shape_matrix(shape, step, false), heard = shape_matrix(shape, step, true);
    MatrixView slopes = matrix_view(shard->sum_slopes, edges.rows, width);

    undo_activation(batch->network, shard, own_slopes, kept->sums, edges.rows);
    add_rows(shard->gradient + shape->biases + step * width, slopes.data, edges.rows, width);
    kernel->multiply_add(shard->gradient + own, matrix_transposed(kept->own, edges.rows, width),
                         slopes.data, width);
    kernel->multiply_add(shard->gradient + heard, matrix_transposed(kept->heard, edges.rows, width),
                         slopes.data, width);

    kernel->multiply_add(own_slopes, slopes, transposed_at(batch, own), width);
    memset(shard->heard_slopes, 0, sizeof(float) * (size_t)(edges.rows * width));
    kernel->multiply_add(shard->heard_slopes, slopes, transposed_at(batch, heard), width);
    kernel->scatter_add(shard->state_slopes, edges, shard->heard_slopes, HEARING[kind], width);
}

static void softmax(float *values, int length)
{
    float highest = -INFINITY, total = 0;
    for (int i = 0; i < length; i++)
        highest = values[i] > highest ? values[i] : highest;
    for (int i = 0; i < length; i++)
        total += values[i] = expf(fmaxf(values[i] - highest, -30));
    for (int i = 0; i < length; i++)
        values[i] /= total;
}

/* The cross-entropy between the move scores of one tile's trials and the softmax of their values.
 * Returns the points that the most promising of them loses. */
static float compare_trials(const Rules *rules, Shard *shard, const Pass *pass, const Trial *trials,
                            int length, float weight)
{
    float predicted[MAX_TRIALS], wanted[MAX_TRIALS];
    const MoveScores *scores = &pass->trace.scores[MOVE_HEAD];
    int terms[MAX_TRIALS][MAX_SCORE_TERMS], term_counts[MAX_TRIALS], favourite = 0;
    for (int i = 0; i < length; i++) {
        term_counts[i] = move_score_terms(rules, &pass->position.outlook, scores, trials[i].tile,
                                          trials[i].cell, terms[i]);
        predicted[i] = 0;
        for (int term = 0; term < term_counts[i]; term++)
            predicted[i] += scores->outputs[terms[i][term]];
        wanted[i] = (float)trials[i].shortfall / (-STEPS_PER_POINT * MOVE_TEMPERATURE);
    }
    softmax(predicted, length);
    softmax(wanted, length);
    for (int i = 0; i < length; i++) {
        for (int term = 0; term < term_counts[i]; term++)
            shard->output_slopes[terms[i][term]] += weight * (predicted[i] - wanted[i]);
        shard->losses.total -= weight * wanted[i] * logf(predicted[i]);
        favourite = predicted[i] > predicted[favourite] ? i : favourite;
    }
    return (float)trials[favourite].shortfall / STEPS_PER_POINT;
}

static void add_move_slopes(Shard *shard, const Pass *pass, const Lesson *lesson)
{
    for (int start = 0, end = 0; start < lesson->trial_count; start = end) {
        while (end < lesson->trial_count && lesson->trials[end].tile == lesson->trials[start].tile)
            end++;
        bool is_drawn = pass == shard->passes && !start;
        float regret =
            compare_trials(&shard->rules, shard, pass, lesson->trials + start, end - start,
                           is_drawn ? DRAWN_TILE_WEIGHT : OTHER_TILE_WEIGHT);
        shard->losses.move_regret += is_drawn ? regret : 0;
    }
}

static void add_bag_slopes(Shard *shard, const Pass *pass, float value_slope)
{
    const Outlook *outlook = &pass->position.outlook;
    FOR_EACH (tile, outlook->bag) {
        int terms[MAX_SCORE_TERMS];
        int term_count = move_score_terms(&shard->rules, outlook, &pass->trace.scores[BAG_HEAD],
                                          tile, pass->trace.homes[tile], terms);
        for (int term = 0; term < term_count; term++)
            shard->output_slopes[terms[term]] += POINTS_PER_BAG_SCORE * value_slope;
    }
}

/* Takes shard->output_slopes, and leaves them zero. */
static void undo_head(const Batch *batch, Shard *shard, int head)
{
    const Kernel *kernel = batch->network->kernel;
    const Graph *graph = &shard->trace->graph;
    const int *starts = graph->kind_starts;
    int width = batch->network->shape.width;
    for (int line = 0; line < count(graph->lines); line++) {
        float *slopes = shard->output_slopes + (starts[LINE_NODES] + line) * MOVE_OUTPUTS;
        for (int i = 0; i < STAKED_OUTPUTS; i++)
            slopes[STAKED_OUTPUTS + i] = SHARE_PER_POINT_AT_STAKE * graph->stakes[line] * slopes[i];
    }
    for (int kind = 0; kind < MOVE_STEPS; kind++) {
        int rows = starts[kind + 1] - starts[kind];
        size_t weights = shape_head(&shard->trace->shape, head, kind);
        const float *slopes = shard->output_slopes + starts[kind] * MOVE_OUTPUTS;
        kernel->multiply_add(
            shard->gradient + weights,
            matrix_transposed(shard->trace->states + starts[kind] * width, rows, width), slopes,
            MOVE_OUTPUTS);
        kernel->multiply_add(shard->state_slopes + starts[kind] * width,
                             matrix_view(slopes, rows, MOVE_OUTPUTS), transposed_at(batch, weights),
                             width);
    }
    memset(shard->output_slopes, 0, sizeof(float) * MOVE_OUTPUTS * (size_t)starts[HUB_NODE]);
}

static void undo_value_head(const Network *network, Shard *shard, float value_slope)
{
    const Trace *trace = shard->trace;
    const int *starts = trace->graph.kind_starts;
    int width = network->shape.width;
    float slope = POINTS_PER_OUTPUT * value_slope;
    float pool_slopes[POOLS * MAX_WIDTH];
    for (int i = 0; i < POOLS * width; i++) {
        shard->gradient[trace->shape.value_head + (size_t)i] += slope * trace->pools[i];
        pool_slopes[i] = slope * network->weights[trace->shape.value_head + (size_t)i];
    }
    network->kernel->multiply_add(
        shard->state_slopes + starts[LINE_NODES] * width,
        matrix_transposed(trace->line_shares, 2, starts[HUB_NODE] - starts[LINE_NODES]),
        pool_slopes, width);
    add_rows(shard->state_slopes + starts[HUB_NODE] * width, pool_slopes + POOL_HUB * width, 1,
             width);
}

static void undo_embeddings(const Network *network, Shard *shard)
{
    SparseRows features = graph_features(&shard->trace->graph);
    undo_activation(network, shard, shard->state_slopes, shard->trace->embedded, features.rows);
    network->kernel->scatter_add(shard->gradient + network->shape.embeddings, features,
                                 shard->sum_slopes, 1, network->shape.width);
}

static void undo_pass(const Batch *batch, Shard *shard, const Pass *pass, const Lesson *lesson,
                      float value_slope)
{
    const Network *network = batch->network;
    shard->trace = &pass->trace;
    int nodes = pass->trace.graph.kind_starts[NODE_KINDS];
    memset(shard->state_slopes, 0, sizeof(float) * (size_t)(nodes * network->shape.width));
    int value_steps = network->shape.steps - MOVE_STEPS;
    add_move_slopes(shard, pass, lesson);
    undo_head(batch, shard, MOVE_HEAD);
    add_bag_slopes(shard, pass, value_slope);
    undo_head(batch, shard, BAG_HEAD);
    for (int step = network->shape.steps - 1; step >= value_steps; step--)
        undo_step(batch, shard, step);
    undo_value_head(network, shard, value_slope);
    for (int step = value_steps - 1; step >= 0; step--)
        undo_step(batch, shard, step);
    undo_embeddings(network, shard);
}

/* Adds the Huber loss of `error`, and returns its slope. */
static float add_error(Shard *shard, float error, float weight, float cap)
{
    float capped = fmaxf(-cap, fminf(error, cap));
    shard->losses.total += weight * capped * (error - capped / 2);
    return weight * capped;
}

static void add_sample(const Batch *batch, Shard *shard, const Sample *sample)
{
    const Network *network = &shard->network;
    float errors[TWINS];
    rules_init(&shard->rules, &sample->book);
    for (int twin = 0; twin < TWINS; twin++) {
        Pass *pass = &shard->passes[twin];
        position_from_board(network->rules, sample->twins[twin].board, &pass->position);
        position_simplify(network->rules, &pass->position);
        errors[twin] = forward_pass(network, &pass->position.outlook, &pass->trace) -
                       sample->twins[twin].target;
    }
    float level = (errors[0] + errors[1]) / 2, gap = errors[0] - errors[1];
    float level_slope = add_error(shard, level, LEVEL_WEIGHT, LEVEL_CAP) / 2;
    float gap_slope = add_error(shard, gap, GAP_WEIGHT, GAP_CAP);
    shard->losses.squared_error += level * level;
    shard->losses.squared_gap += gap * gap;
    undo_pass(batch, shard, &shard->passes[0], &sample->twins[0], level_slope + gap_slope);
    undo_pass(batch, shard, &shard->passes[1], &sample->twins[1], level_slope - gap_slope);
}

static void run_shard(void *context, size_t index, int worker)
{
    (void)worker;
    const Batch *batch = context;
    Shard *shard = &batch->shards[index];
    shard->network = *batch->network;
    shard->network.rules = &shard->rules;
    shard->losses = (Losses){0};
    memset(shard->output_slopes, 0, sizeof shard->output_slopes);
    memset(shard->gradient, 0, sizeof(float) * batch->network->shape.total);
    for (size_t i = index; i < batch->sample_count; i += SHARDS)
        add_sample(batch, shard, &batch->samples[i]);
}

static void transpose(const Batch *batch, size_t offset, int rows, int columns)
{
    const float *in = batch->network->weights + offset;
    float *out = batch->transposed + (offset - batch->network->shape.matrices);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            out[column * rows + row] = in[row * columns + column];
}

Status gradient_of_batch(const Network *network, const Sample *samples, size_t sample_count,
                         int threads, Control *control, float *gradient, Losses *losses)
{
    const Shape *shape = &network->shape;
    size_t floats = SHARDS * shape->total + (shape->total - shape->matrices);
    Shard *shards =
        memory_aligned(_Alignof(Shard), SHARDS * sizeof(Shard) + floats * sizeof(float));
    if (!shards)
        return STATUS_OUT_OF_MEMORY;
    float *spare = (float *)(shards + SHARDS);
    for (int i = 0; i < SHARDS; i++, spare += shape->total)
        shards[i].gradient = spare;
    Batch batch = {network, spare, samples, sample_count, shards};
    for (int matrix = 0; matrix < 2 * PHASES * shape->steps; matrix++)
        transpose(&batch, shape_matrix(shape, matrix / 2, matrix % 2), shape->width, shape->width);
    for (int head = 0; head < HEADS; head++)
        for (int kind = 0; kind < PHASES * MOVE_STEPS; kind++)
            transpose(&batch, shape_head(shape, head, kind), shape->width, MOVE_OUTPUTS);

    bool finished = control_run(control, threads, SHARDS, run_shard, &batch);
    float share = 1 / (float)sample_count;
    *losses = (Losses){0};
    memset(gradient, 0, sizeof(float) * shape->total);
    for (int i = 0; finished && i < SHARDS; i++) {
        for (size_t weight = 0; weight < shape->total; weight++)
            gradient[weight] += share * shards[i].gradient[weight];
        losses->total += share * shards[i].losses.total;
        losses->squared_error += share * shards[i].losses.squared_error;
        losses->squared_gap += share * shards[i].losses.squared_gap;
        losses->move_regret += share * shards[i].losses.move_regret;
    }
    memory_free(shards);
    return finished ? STATUS_OK : STATUS_INTERRUPTED;
}
