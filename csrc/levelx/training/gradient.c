#include "levelx/training/gradient.h"

#include <math.h>
#include <string.h>

static void fill_uniform(float *weights, size_t from, size_t to, double bound, Random *random)
{
    for (size_t i = from; i < to; i++)
        weights[i] = (float)((2 * random_unit(random) - 1) * bound);
}

void weights_randomise(const Network *network, uint64_t seed, float *weights)
{
    Random random = random_stream(seed, UINT64_MAX);
    memset(weights, 0, network->weight_count * sizeof *weights);
    /* Small, since what a rare feature starts with stays in it as noise. */
    fill_uniform(weights, 0, network->measures, 0.1, &random);
    size_t threats = network->measures + (size_t)(MEASURES * network->width); /* start at 0 */
    fill_uniform(weights, network->measures, threats, 0.25, &random);
    for (int i = 0; i < DENSE_LAYERS; i++) {
        const Layer *layer = &network->layers[i];
        double gain = i + 1 < DENSE_LAYERS ? 6 : 1;
        fill_uniform(weights, layer->matrix, layer->bias, sqrt(gain / layer->inputs), &random);
    }
}

/* Overwrites the outputs with the loss's slope in each, given its slope in each seat's logit. */
static void output_errors(const Position *position, const Shares *slopes, float *outputs)
{
    double scale = outputs_certainty(outputs), scale_error = 0;
    float errors[OUTPUTS] = {0};
    for (int seat = 0; seat < position->players; seat++) {
        errors[output_of(position, seat)] = (float)(slopes->of[seat] * scale);
        scale_error += slopes->of[seat] * outputs_prospect(position, outputs, seat);
    }
    errors[CERTAINTY] = (float)(scale_error * scale * scale / (scale * scale + 1));
    memcpy(outputs, errors, sizeof errors);
}

static void twin_errors(const Position *const *twins, const Shares *targets, double gap_weight,
                        float *outputs, Fit *fit)
{
    Shares shares[TWINS] = {outputs_shares(twins[0], outputs),
                            outputs_shares(twins[1], outputs + OUTPUTS)};
    Shares errors[TWINS];
    for (int twin = 0; twin < TWINS; twin++)
        for (int seat = 0; seat < MAX_SEATS; seat++)
            errors[twin].of[seat] = shares[twin].of[seat] - targets[twin].of[seat];
    for (int twin = 0; twin < TWINS; twin++) {
        int players = twins[twin]->players;
        double gaps[MAX_SEATS], mean_gap = 0;
        for (int seat = 0; seat < players; seat++) {
            gaps[seat] = errors[twin].of[seat] - errors[!twin].of[seat];
            mean_gap += shares[twin].of[seat] * gaps[seat];
            fit->squared_error += errors[twin].of[seat] * errors[twin].of[seat] / players;
            fit->squared_gap += gaps[seat] * gaps[seat] / players;
        }
        Shares slopes = errors[twin];
        for (int seat = 0; seat < players; seat++)
            slopes.of[seat] += gap_weight * shares[twin].of[seat] * (gaps[seat] - mean_gap);
        output_errors(twins[twin], &slopes, outputs + twin * OUTPUTS);
    }
}

/* Adds the layer's gradient, and overwrites its units with the errors of the sums that they came
 * from. */
static void undo_layer(const Network *network, const Layer *layer, Pass *pass, const float *errors,
                       float *gradient)
{
    int count = pass->count;
    float *inputs = pass->units + layer->first_input;
    const Kernel *kernel = network->kernel;
    kernel->multiply_add(gradient + layer->matrix, matrix_transposed(inputs, count, layer->inputs),
                         errors, layer->outputs);
    /* Worked out transposed, because the kernel wants its right factor row by row. */
    float by_output[MAX_WIDTH / 2 * NETWORK_BATCH], by_input[MAX_WIDTH * NETWORK_BATCH];
    memset(by_output, 0, (size_t)layer->outputs * NETWORK_BATCH * sizeof(float));
    memset(by_input, 0, (size_t)layer->inputs * NETWORK_BATCH * sizeof(float));
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < layer->outputs; unit++) {
            by_output[unit * NETWORK_BATCH + i] = errors[i * layer->outputs + unit];
            gradient[layer->bias + (size_t)unit] += errors[i * layer->outputs + unit];
        }
    MatrixView matrix =
        matrix_view(network->weights + layer->matrix, layer->inputs, layer->outputs);
    kernel->multiply_add(by_input, matrix, by_output, NETWORK_BATCH);
    float input_errors[NETWORK_BATCH * MAX_WIDTH];
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < layer->inputs; unit++)
            input_errors[i * layer->inputs + unit] = by_input[unit * NETWORK_BATCH + i];
    if (network->gated)
        kernel->undo_gate(inputs, input_errors, pass->sums + layer->first_input, count,
                          layer->inputs);
    else
        kernel->pass_where_positive(inputs, input_errors, inputs, count * layer->inputs);
}

/* `errors` are those of the nodes' sum. The pass's sums serve as scratch. */
static void undo_node(const Network *network, Pass *pass, int node, const float *errors,
                      float *gradient)
{
    const Kernel *kernel = network->kernel;
    int width = network->width;
    if (network->gated && node != TABLE_NODE) {
        float *own = pass->sums, *own_errors = own + pass->count * width;
        network_sum_node(network, pass, node, own);
        kernel->undo_gate(own_errors, errors, own, pass->count, width);
        errors = own_errors;
    }
    kernel->scatter_add(gradient, pass_features(pass, node), errors, 1, width);
    for (int i = 0; node >= SEAT_NODES && node < ROW_NODES && i < MEASURE_RUNS; i++) {
        MeasureRun run = measures_of_node(node, i);
        MatrixView transposed = {pass->measures + run.first, run.length, pass->count, 1,
                                 ALL_MEASURES};
        kernel->multiply_add(gradient + network->measures + run.first * width, transposed, errors,
                             width);
    }
}

/* For up to NETWORK_BATCH positions, in whole pairs. */
static void add_gradient(const Network *network, const Position *const *positions, int count,
                         const Shares *targets, double gap_weight, float *gradient, Fit *fit)
{
    Pass pass;
    float *errors = network_forward(network, positions, count, &pass);
    for (int i = 0; i < count; i += TWINS)
        twin_errors(positions + i, targets + i, gap_weight, errors + i * OUTPUTS, fit);
    for (int i = DENSE_LAYERS - 1; i >= 0; i--) {
        undo_layer(network, &network->layers[i], &pass, errors, gradient);
        errors = pass.units + network->layers[i].first_input;
    }
    for (int node = 0; node < NODES; node++)
        undo_node(network, &pass, node, errors, gradient);
}

Fit gradient_of_batch(const Network *network, const Sample *samples, size_t count,
                      double gap_weight, float *gradient)
{
    Fit fit = {0};
    memset(gradient, 0, network->weight_count * sizeof *gradient);
    for (size_t done = 0; done < count;) {
        const Position *positions[NETWORK_BATCH];
        Shares targets[NETWORK_BATCH];
        int size = 0;
        for (; size < NETWORK_BATCH && done < count; size++, done++) {
            positions[size] = &samples[done].position;
            for (int seat = 0; seat < MAX_SEATS; seat++)
                targets[size].of[seat] = samples[done].target[seat];
        }
        add_gradient(network, positions, size, targets, gap_weight, gradient, &fit);
    }
    return (Fit){fit.squared_error / (double)count, fit.squared_gap / (double)count};
}
