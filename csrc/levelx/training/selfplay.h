/* Self-play that yields positions with the shares that the network should give them. */
#ifndef LIMITX_LEVELX_SELFPLAY_H
#define LIMITX_LEVELX_SELFPLAY_H

#include "common/platform/control.h"
#include "common/platform/status.h"
#include "levelx/training/gradient.h"

/* A longer game is cut off; four players take about 50 turns. */
enum { MAX_TURNS = 128, MAX_SAMPLES = TWINS * MAX_TURNS };

/* Plays games `first` to `first + games - 1` of the run that `seed` names. Game i writes its
 * `counts[i]` samples from `samples[i * MAX_SAMPLES]` on: for each turn its position, and then the
 * twin that the best other move would have led to. */
Status selfplay_run(const Network *network, uint64_t seed, uint64_t first, size_t games,
                    int threads, Control *control, Sample *samples, int *counts);

#endif
