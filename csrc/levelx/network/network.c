#include "levelx/network/network.h"

#include <math.h>
#include <string.h>

#include "levelx/network/features.h"
#include "levelx/network/threats.h"

enum { ALL_MEASURES = MEASURES + THREATS };

/* The outputs: one for each seat, then the certainty, then padding. */
enum { CERTAINTY = MAX_SEATS, OUTPUTS = KERNEL_WIDTH_STEP, POINTS_PER_UNIT = 16 };

/* No estimate for a seat that can still win goes below this. Differences out there are noise, and
 * with them gone a game as good as decided is played for points. */
static const double LEAST_SHARE = 1e-4;

typedef struct {
    _Alignas(64) float units[DENSE_LAYERS + 1][NETWORK_BATCH * MAX_WIDTH];
    float measures[NETWORK_BATCH * ALL_MEASURES];
    uint16_t starts[NETWORK_BATCH + 1];
    uint16_t active[NETWORK_BATCH * MAX_ACTIVE_FEATURES];
} Pass;

Network network_layout(const Kernel *kernel, int width)
{
    Network network = {.kernel = kernel, .width = width};
    network.measures = (size_t)features_count() * (size_t)width;
    size_t next = network.measures + (size_t)(ALL_MEASURES * width);
    const int sizes[DENSE_LAYERS + 1] = {width, width / 2, width / 2, OUTPUTS};
    for (int i = 0; i < DENSE_LAYERS; i++) {
        size_t bias = next + (size_t)(sizes[i] * sizes[i + 1]);
        network.layers[i] = (Layer){sizes[i], sizes[i + 1], next, bias};
        next = bias + (size_t)sizes[i + 1];
    }
    network.weight_count = next;
    return network;
}

static void fill_uniform(float *weights, size_t from, size_t to, double bound, Random *random)
{
    for (size_t i = from; i < to; i++)
        weights[i] = (float)((2 * random_unit(random) - 1) * bound);
}

void network_randomise(const Network *network, uint64_t seed, float *weights)
{
    Random random = random_stream(seed, UINT64_MAX);
    memset(weights, 0, network->weight_count * sizeof *weights);
    /* Small, since what a rare feature starts with stays in it as noise. */
    fill_uniform(weights, 0, network->measures, 0.02, &random);
    size_t threats = network->measures + (size_t)(MEASURES * network->width); /* start at 0 */
    fill_uniform(weights, network->measures, threats, 0.25, &random);
    for (int i = 0; i < DENSE_LAYERS; i++) {
        const Layer *layer = &network->layers[i];
        double gain = i + 1 < DENSE_LAYERS ? 6 : 1;
        fill_uniform(weights, layer->matrix, layer->bias, sqrt(gain / layer->inputs), &random);
    }
}

static void forward(const Network *network, const Position *const *positions, int count, Pass *pass)
{
    const Kernel *kernel = network->kernel;
    const float *weights = network->weights;
    pass->starts[0] = 0;
    for (int i = 0; i < count; i++) {
        float *measures = pass->measures + i * ALL_MEASURES;
        int active = features_extract(positions[i], pass->active + pass->starts[i], measures);
        threats_measure(positions[i], measures + MEASURES);
        pass->starts[i + 1] = (uint16_t)(pass->starts[i] + active);
    }
    kernel->gather(pass->units[0], (SparseRows){pass->starts, pass->active, count}, weights, 1,
                   network->width);
    kernel->multiply_add(pass->units[0], matrix_view(pass->measures, count, ALL_MEASURES),
                         weights + network->measures, network->width);
    for (int i = 0; i < DENSE_LAYERS; i++) {
        const Layer *layer = &network->layers[i];
        kernel->add_relu(pass->units[i], NULL, pass->units[i], count * layer->inputs);
        kernel->fill_rows(pass->units[i + 1], weights + layer->bias, count, layer->outputs);
        kernel->multiply_add(pass->units[i + 1], matrix_view(pass->units[i], count, layer->inputs),
                             weights + layer->matrix, layer->outputs);
    }
}

/* e^x for x <= 0 by repeated squaring, since C libraries differ in the last bits of exp(). */
static double exponential(double x)
{
    if (!(x > -32)) /* NaN too, which weights that overflow can give */
        x = -32;
    x /= 64;
    double power = 1 + x * (1 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24))));
    for (int i = 0; i < 6; i++)
        power *= power;
    return power;
}

static int output_of(const Position *position, int seat)
{
    return seat - position->to_move + (seat < position->to_move ? position->players : 0);
}

/* The seat's score plus what the network expects it to gain, against the mover's score. */
static double prospect(const Position *position, const float *outputs, int seat)
{
    int lead = position->seats[seat].score - position->seats[position->to_move].score;
    return lead * (1.0 / POINTS_PER_UNIT) + outputs[output_of(position, seat)];
}

/* How much a difference in prospects counts: positive, and 1 for an output of 0. */
static double certainty(const float *outputs)
{
    double output = outputs[CERTAINTY];
    return (output + sqrt(output * output + 4)) / 2;
}

static Shares softmax(const Position *position, const float *outputs)
{
    unsigned contenders = position_contenders(position);
    double logits[MAX_SEATS], highest = -INFINITY, total = 0, scale = certainty(outputs);
    for (int seat = 0; seat < position->players; seat++) {
        logits[seat] = scale * prospect(position, outputs, seat);
        if (contenders >> seat & 1 && logits[seat] > highest)
            highest = logits[seat];
    }
    Shares shares = {{0}};
    for (int seat = 0; seat < position->players; seat++)
        if (contenders >> seat & 1)
            total += shares.of[seat] = exponential(logits[seat] - highest);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        shares.of[seat] /= total;
    return shares;
}

static Shares lift_least_shares(Shares shares)
{
    int leader = 0;
    for (int seat = 1; seat < MAX_SEATS; seat++)
        leader = shares.of[seat] > shares.of[leader] ? seat : leader;
    shares.of[leader] = 1;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (seat != leader && shares.of[seat] > 0) {
            shares.of[seat] = shares.of[seat] < LEAST_SHARE ? LEAST_SHARE : shares.of[seat];
            shares.of[leader] -= shares.of[seat];
        }
    return shares;
}

void network_estimate(const Network *network, const Position *const *positions, int count,
                      Shares *const *shares)
{
    Pass pass;
    forward(network, positions, count, &pass);
    for (int i = 0; i < count; i++)
        *shares[i] =
            lift_least_shares(softmax(positions[i], pass.units[DENSE_LAYERS] + i * OUTPUTS));
}

/* Overwrites the outputs with the loss's slope in each, given its slope in each seat's logit. */
static void output_errors(const Position *position, const Shares *slopes, float *outputs)
{
    double scale = certainty(outputs), scale_error = 0;
    float errors[OUTPUTS] = {0};
    for (int seat = 0; seat < position->players; seat++) {
        errors[output_of(position, seat)] = (float)(slopes->of[seat] * scale);
        scale_error += slopes->of[seat] * prospect(position, outputs, seat);
    }
    errors[CERTAINTY] = (float)(scale_error * scale * scale / (scale * scale + 1));
    memcpy(outputs, errors, sizeof errors);
}

static void twin_errors(const Position *const *twins, const Shares *targets, double gap_weight,
                        float *outputs, Fit *fit)
{
    Shares shares[TWINS] = {softmax(twins[0], outputs), softmax(twins[1], outputs + OUTPUTS)};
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

/* Adds the layer's gradient, and overwrites `inputs` with the error that belongs to them. */
static void backward(const Network *network, const Layer *layer, int count, const float *errors,
                     float *inputs, float *gradient)
{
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
    kernel->pass_where_positive(inputs, input_errors, inputs, count * layer->inputs);
}

void network_add_gradient(const Network *network, const Position *const *positions, int count,
                          const Shares *targets, double gap_weight, float *gradient, Fit *fit)
{
    Pass pass;
    forward(network, positions, count, &pass);
    for (int i = 0; i < count; i += TWINS)
        twin_errors(positions + i, targets + i, gap_weight, pass.units[DENSE_LAYERS] + i * OUTPUTS,
                    fit);
    for (int i = DENSE_LAYERS - 1; i >= 0; i--)
        backward(network, &network->layers[i], count, pass.units[i + 1], pass.units[i], gradient);
    network->kernel->multiply_add(gradient + network->measures,
                                  matrix_transposed(pass.measures, count, ALL_MEASURES),
                                  pass.units[0], network->width);
    network->kernel->scatter_add(gradient, (SparseRows){pass.starts, pass.active, count},
                                 pass.units[0], 1, network->width);
}
