/* How the weights should change to fit a batch of samples. */
#ifndef LIMITX_LEVELX_GRADIENT_H
#define LIMITX_LEVELX_GRADIENT_H

#include "levelx/network/network.h"

typedef struct {
    Position position;
    float target[MAX_SEATS];
} Sample;

/* Sets `gradient` to the sum of what network_add_gradient() gives, and returns the mean errors. */
Fit gradient_of_batch(const Network *network, const Sample *samples, size_t count,
                      double gap_weight, float *gradient);

#endif
