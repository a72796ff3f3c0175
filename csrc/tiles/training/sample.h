/* What self-play hands to learning. */
#ifndef LIMITX_TILES_SAMPLE_H
#define LIMITX_TILES_SAMPLE_H

#include "tiles/rules/rules.h"

enum { STEPS_PER_POINT = 4, MAX_TRIALS = 53, TWINS = 2 };

/* A tile that was evaluated on a cell. */
typedef struct {
    uint8_t tile, cell;
    uint8_t shortfall; /* behind the best cell for that tile, in steps; saturates */
} Trial;

/* One position before its draw. */
typedef struct {
    float target; /* the points to come */
    /* A board rather than a position, as one read back from a checkpoint can then be checked. */
    uint8_t board[MAX_CELLS];
    uint8_t trial_count;
    Trial trials[MAX_TRIALS]; /* those of one tile lie together */
} Lesson;

/* One turn of a training game: where its last move led, and where another would have. */
typedef struct {
    Lesson twins[TWINS];
    RuleBook book;
} Sample;

/* Fills `own` from `book`. False unless it has the boards and the tiles of `usual`. */
bool rules_init_like(Rules *own, const RuleBook *book, const Rules *usual);

bool sample_is_sound(const Rules *usual, const Sample *sample);

#endif
