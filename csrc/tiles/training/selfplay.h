/* Training games. Each position's target is a mean over every tile left, so it holds no luck. */
#ifndef LIMITX_TILES_SELFPLAY_H
#define LIMITX_TILES_SELFPLAY_H

#include "common/platform/status.h"
#include "tiles/search/lookahead.h"
#include "tiles/training/sample.h"

typedef struct {
    uint64_t seed;
    uint64_t first_game; /* with the seed, it fixes the draws of each game */
    size_t games;
    const RuleBook *books; /* [game], each one that rules_init_like() takes */
    const double *drifts;  /* [game][turn]: the surprise to expect, which passes back unfaded */
    double temperature;    /* in points: how readily a worse move is tried */
    double trace_decay;    /* how much of a later position's correction passes to the one before */
    int threads;
} SelfPlay;

typedef struct {
    Position end;
    double strength;             /* the score with the luck, and the cost of exploring, taken out */
    double surprises[MAX_CELLS]; /* by turn: the mean over the draws, less the evaluation */
} TrainingGame;

/* Fills one game and rules->cell_count samples for each game played. */
Status selfplay_run(const Engine *engine, const SelfPlay *settings, Control *control,
                    Sample *samples, TrainingGame *games);

#endif
