/* How the weights should change to fit a batch of samples. */
#ifndef LIMITX_LEVELX_GRADIENT_H
#define LIMITX_LEVELX_GRADIENT_H

#include "levelx/network/network.h"

typedef struct {
    Position position;
    float target[MAX_SEATS];
} Sample;

/* Positions are learnt in pairs that a player had to choose between. */
enum { TWINS = 2 };

/* The errors in the shares, and in the gap between the shares of twins. */
typedef struct {
    double squared_error, squared_gap;
} Fit;

/* Random weights to start training from. */
void weights_randomise(const Network *network, uint64_t seed, float *weights);

/* Sets `gradient` to the sum over whole pairs, and returns the mean errors. The loss is each
 * position's cross-entropy, plus `gap_weight` times half the squared errors in the gaps between
 * twins: an error that both share changes no choice. */
Fit gradient_of_batch(const Network *network, const Sample *samples, size_t count,
                      double gap_weight, float *gradient);

#endif
