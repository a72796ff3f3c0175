/* Estimates each seat's share of the win before a roll, and learns to.
 *
 * Features and measures sum into `width` units. Two layers half as wide follow, all with ReLU.
 * They give the points that each seat has yet to gain on the others, and how certain that is. The
 * shares are a softmax, over the seats that can still win, of certainty times final points. Scores
 * thus count exactly, and what is learnt in close games carries over to lopsided ones. */
#ifndef LIMITX_LEVELX_NETWORK_H
#define LIMITX_LEVELX_NETWORK_H

#include <stddef.h>

#include "common/kernels/kernel.h"
#include "levelx/rules/rules.h"

enum { WIDTH_STEP = 2 * KERNEL_WIDTH_STEP, MAX_WIDTH = 512, DENSE_LAYERS = 3, NETWORK_BATCH = 32 };

/* Network files name their layout, and any change of meaning needs a new one. The inputs are
 * those of features.h, with those of threats.h as further measures. */
enum { LAYOUT = 2 };

/* Offsets into the one vector of weights. */
typedef struct {
    int inputs, outputs;
    size_t matrix, bias;
} Layer;

typedef struct {
    const Kernel *kernel;
    const float *weights; /* borrowed; the features' rows come first */
    int width;
    size_t measures; /* the offset of their rows */
    Layer layers[DENSE_LAYERS];
    size_t weight_count;
} Network;

/* `width` is a multiple of WIDTH_STEP up to MAX_WIDTH. The caller sets `weights`. */
Network network_layout(const Kernel *kernel, int width);

/* Random weights to start training from. */
void network_randomise(const Network *network, uint64_t seed, float *weights);

/* For up to NETWORK_BATCH positions, none of them decided. */
void network_estimate(const Network *network, const Position *const *positions, int count,
                      Shares *const *shares);

/* Positions are learnt in pairs that a player had to choose between. */
enum { TWINS = 2 };

/* The errors in the shares, and in the gap between the shares of twins. */
typedef struct {
    double squared_error, squared_gap;
} Fit;

/* Adds to `gradient` and `fit`, for up to NETWORK_BATCH positions in whole pairs. The loss is each
 * one's cross-entropy, plus `gap_weight` times half the squared errors in the gaps between twins:
 * an error that both share changes no choice. */
void network_add_gradient(const Network *network, const Position *const *positions, int count,
                          const Shares *targets, double gap_weight, float *gradient, Fit *fit);

#endif
