/* What the network sees of a position. Seats are counted from the one to move. */
#ifndef LIMITX_LEVELX_FEATURES_H
#define LIMITX_LEVELX_FEATURES_H

#include "levelx/rules/rules.h"

enum {
    MAX_ACTIVE_FEATURES = MAX_SEATS * (2 * ROWS + 4) + 2 * ROWS + 3,
    MEASURES_PER_SEAT = 4,
    MEASURES = MAX_SEATS * MEASURES_PER_SEAT
};

int features_count(void);

/* Lists the yes-or-no features that hold and returns their number. `measures` gets the graded
 * inputs, each of a size near 1. */
int features_extract(const Position *position, uint16_t *active, float *measures);

#endif
