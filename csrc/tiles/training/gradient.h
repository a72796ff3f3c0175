/* Backpropagation: how the weights should change to fit a batch of samples. */
#ifndef LIMITX_TILES_GRADIENT_H
#define LIMITX_TILES_GRADIENT_H

#include "common/platform/control.h"
#include "common/platform/status.h"
#include "tiles/network/network.h"
#include "tiles/training/sample.h"

/* Means over the batch. */
typedef struct {
    double total;         /* what the gradient is of */
    double squared_error; /* that twins share, in points squared */
    double squared_gap;   /* of the difference between their values */
    double move_regret;   /* points lost by taking the most promising cell */
} Losses;

/* Fills `gradient`, laid out like the weights. The result does not depend on `threads`. */
Status gradient_of_batch(const Network *network, const Sample *samples, size_t sample_count,
                         int threads, Control *control, float *gradient, Losses *losses);

#endif
