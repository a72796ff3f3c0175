#include "levelx/training/gradient.h"

#include <string.h>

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
        network_add_gradient(network, positions, size, targets, gap_weight, gradient, &fit);
    }
    return (Fit){fit.squared_error / (double)count, fit.squared_gap / (double)count};
}
