/* Self-play that yields positions with the shares that the network should give them. */
#ifndef LIMITX_LEVELX_TRAINING_H
#define LIMITX_LEVELX_TRAINING_H

#include "common/control.h"
#include "common/status.h"
#include "levelx/network.h"

/* A longer game is cut off; four players take about 50 turns. */
enum { MAX_LESSONS = 128 };

typedef struct {
    Position position;
    float target[MAX_SEATS];
} Lesson;

/* Plays games `first` to `first + games - 1` of the run that `seed` names. Game i writes its
 * `counts[i]` lessons from `lessons[i * MAX_LESSONS]` on. */
Status training_play(const Network *network, uint64_t seed, uint64_t first, size_t games,
                     int threads, Control *control, Lesson *lessons, int *counts);

/* Sets `gradient` to that of the summed loss, and returns the mean squared error. */
double training_gradient(const Network *network, const Lesson *lessons, size_t count,
                         float *gradient);

#endif
