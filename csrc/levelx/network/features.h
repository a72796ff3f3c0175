/* What the network sees of a position. Seats are counted from the one to move. */
#ifndef LIMITX_LEVELX_FEATURES_H
#define LIMITX_LEVELX_FEATURES_H

#include "levelx/rules/rules.h"

/* Each feature belongs to a node: the table, one seat or one row. */
enum { TABLE_NODE, SEAT_NODES, ROW_NODES = SEAT_NODES + MAX_SEATS, NODES = ROW_NODES + ROWS };

enum {
    MOST_FEATURES_OF_NODE = 3 * MAX_SEATS + 4,
    MEASURES_PER_SEAT = 4,
    MEASURES = MAX_SEATS * MEASURES_PER_SEAT
};

/* The number of features, and of those among them that layouts 1 and 2 have too: the first ones. */
extern const int FEATURE_COUNT, EARLY_FEATURE_COUNT;

/* Lists the yes-or-no features that hold at each node's `next`, and moves that on. `measures` gets
 * the seats' graded inputs, each of a size near 1. */
void features_extract(const Position *position, uint16_t *next[NODES], float *measures);

#endif
