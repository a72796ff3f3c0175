#include "levelx/network/network.h"

#include <math.h>

/* No estimate for a seat that can still win goes below this. Differences out there are noise, and
 * with them gone a game as good as decided is played for points. */
static const double LEAST_SHARE = 1e-4;

Network network_layout(const Kernel *kernel, int width, bool gated)
{
    Network network = {.kernel = kernel, .width = width, .gated = gated};
    network.measures = (size_t)FEATURE_COUNT * (size_t)width;
    size_t next = network.measures + (size_t)(ALL_MEASURES * width);
    const int sizes[DENSE_LAYERS + 1] = {width, width / 2, width / 2, OUTPUTS};
    for (int i = 0, first_input = 0; i < DENSE_LAYERS; i++) {
        size_t bias = next + (size_t)(sizes[i] * sizes[i + 1]);
        network.layers[i] = (Layer){sizes[i], sizes[i + 1], next, bias, first_input};
        next = bias + (size_t)sizes[i + 1];
        first_input += NETWORK_BATCH * sizes[i];
    }
    network.weight_count = next;
    return network;
}

static void describe(const Position *const *positions, int count, Pass *pass)
{
    uint16_t *next[NODES];
    pass->count = count;
    for (int node = 0; node < NODES; node++) {
        next[node] = pass->active[node];
        pass->starts[node][0] = 0;
    }
    for (int i = 0; i < count; i++) {
        float *measures = pass->measures + i * ALL_MEASURES;
        features_extract(positions[i], next, measures);
        threats_measure(positions[i], measures + MEASURES);
        for (int node = 0; node < NODES; node++)
            pass->starts[node][i + 1] = (uint16_t)(next[node] - pass->active[node]);
    }
}

void network_sum_node(const Network *network, const Pass *pass, int node, float *sums)
{
    int width = network->width;
    network->kernel->gather(sums, pass_features(pass, node), network->weights, 1, width);
    for (int i = 0; node >= SEAT_NODES && node < ROW_NODES && i < MEASURE_RUNS; i++) {
        MeasureRun run = measures_of_node(node, i);
        MatrixView measures = {pass->measures + run.first, pass->count, run.length, ALL_MEASURES,
                               1};
        network->kernel->multiply_add(
            sums, measures, network->weights + network->measures + run.first * width, width);
    }
}

static void sum_nodes(const Network *network, Pass *pass)
{
    float *own = pass->units; /* free until the layers begin */
    network_sum_node(network, pass, TABLE_NODE, pass->sums);
    for (int node = SEAT_NODES; node < NODES; node++) {
        if (!pass->starts[node][pass->count]) /* an empty seat, which would add nothing */
            continue;
        network_sum_node(network, pass, node, own);
        if (network->gated)
            network->kernel->gate(pass->sums, true, own, pass->count, network->width);
        else
            for (int i = 0; i < pass->count * network->width; i++)
                pass->sums[i] += own[i];
    }
}

float *network_forward(const Network *network, const Position *const *positions, int count,
                       Pass *pass)
{
    const Kernel *kernel = network->kernel;
    describe(positions, count, pass);
    sum_nodes(network, pass);
    float *sums = pass->sums;
    for (const Layer *layer = network->layers; layer < network->layers + DENSE_LAYERS; layer++) {
        float *units = pass->units + layer->first_input;
        if (network->gated)
            kernel->gate(units, false, sums, count, layer->inputs);
        else
            kernel->add_relu(units, NULL, sums, count * layer->inputs);
        sums += NETWORK_BATCH * layer->inputs;
        kernel->fill_rows(sums, network->weights + layer->bias, count, layer->outputs);
        kernel->multiply_add(sums, matrix_view(units, count, layer->inputs),
                             network->weights + layer->matrix, layer->outputs);
    }
    return sums;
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

double outputs_certainty(const float *outputs)
{
    double output = outputs[CERTAINTY];
    return (output + sqrt(output * output + 4)) / 2;
}

Shares outputs_shares(const Position *position, const float *outputs)
{
    unsigned contenders = position_contenders(position);
    double logits[MAX_SEATS], highest = -INFINITY, total = 0, scale = outputs_certainty(outputs);
    for (int seat = 0; seat < position->players; seat++) {
        logits[seat] = scale * outputs_prospect(position, outputs, seat);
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
    const float *outputs = network_forward(network, positions, count, &pass);
    for (int i = 0; i < count; i++)
        *shares[i] = lift_least_shares(outputs_shares(positions[i], outputs + i * OUTPUTS));
}
