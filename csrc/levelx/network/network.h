/* Estimates each seat's share of the win before a roll.
 *
 * The inputs of each row and each seat sum into a node of `width` units. Those nodes are gated, as
 * kernel.h has it, and summed with the table's. Two layers half as wide follow, each after a gate.
 * An older network sums its nodes as they are, and rectifies where this one gates.
 *
 * The outputs are the points that each seat has yet to gain on the others, and how certain that is.
 * The shares are a softmax, over the seats that can still win, of certainty times final points.
 * Scores thus count exactly, and what is learnt in close games carries over to lopsided ones. */
#ifndef LIMITX_LEVELX_NETWORK_H
#define LIMITX_LEVELX_NETWORK_H

#include <stddef.h>

#include "common/kernels/kernel.h"
#include "levelx/network/features.h"
#include "levelx/network/threats.h"

enum { WIDTH_STEP = 2 * KERNEL_WIDTH_STEP, MAX_WIDTH = 512, DENSE_LAYERS = 3, NETWORK_BATCH = 32 };

/* Network files name their layout, and any change of meaning needs a new one. The inputs are
 * those of features.h, with those of threats.h as further measures. */
enum { LAYOUT = 3, ALL_MEASURES = MEASURES + THREATS };

/* The outputs: one for each seat, then the certainty, then padding. */
enum { CERTAINTY = MAX_SEATS, OUTPUTS = KERNEL_WIDTH_STEP, POINTS_PER_UNIT = 16 };

typedef struct {
    int inputs, outputs;
    size_t matrix, bias; /* offsets into the one vector of weights */
    int first_input;     /* offset into a Pass's sums and units; its outputs follow its inputs */
} Layer;

typedef struct {
    const Kernel *kernel;
    const float *weights; /* borrowed; the features' rows come first */
    int width;
    bool gated;
    size_t measures; /* the offset of their rows */
    Layer layers[DENSE_LAYERS];
    size_t weight_count;
} Network;

/* `width` is a multiple of WIDTH_STEP up to MAX_WIDTH. The caller sets `weights`. */
Network network_layout(const Kernel *kernel, int width, bool gated);

/* For up to NETWORK_BATCH positions, none of them decided. */
void network_estimate(const Network *network, const Position *const *positions, int count,
                      Shares *const *shares);

/* The rest is for learning, which retraces a batch's way through the network. */

typedef struct {
    int count;
    /* The layers' inputs before and after the activation, and then the outputs. */
    _Alignas(64) float sums[NETWORK_BATCH * (2 * MAX_WIDTH + OUTPUTS)];
    float units[NETWORK_BATCH * 2 * MAX_WIDTH];
    float measures[NETWORK_BATCH * ALL_MEASURES];
    uint16_t starts[NODES][NETWORK_BATCH + 1];
    uint16_t active[NODES][NETWORK_BATCH * MOST_FEATURES_OF_NODE];
} Pass;

/* Returns the outputs, which lie in `pass`. */
float *network_forward(const Network *network, const Position *const *positions, int count,
                       Pass *pass);

/* A seat's node takes two runs of the measures: its own, and its threats. */
enum { MEASURE_RUNS = 2 };
typedef struct {
    int first, length;
} MeasureRun;

static inline MeasureRun measures_of_node(int node, int run)
{
    int place = node - SEAT_NODES;
    return run ? (MeasureRun){MEASURES + place * THREATS_PER_SEAT, THREATS_PER_SEAT}
               : (MeasureRun){place * MEASURES_PER_SEAT, MEASURES_PER_SEAT};
}

static inline SparseRows pass_features(const Pass *pass, int node)
{
    return (SparseRows){pass->starts[node], pass->active[node], pass->count};
}

/* Sets `sums` to one node of every position, before its gate. */
void network_sum_node(const Network *network, const Pass *pass, int node, float *sums);

static inline int output_of(const Position *position, int seat)
{
    return seat - position->to_move + (seat < position->to_move ? position->players : 0);
}

/* The seat's score plus what the network expects it to gain, against the mover's score. */
static inline double outputs_prospect(const Position *position, const float *outputs, int seat)
{
    int lead = position->seats[seat].score - position->seats[position->to_move].score;
    return lead * (1.0 / POINTS_PER_UNIT) + outputs[output_of(position, seat)];
}

/* How much a difference in prospects counts: positive, and 1 for an output of 0. */
double outputs_certainty(const float *outputs);

Shares outputs_shares(const Position *position, const float *outputs);

#endif
