/* The first features: plain facts about each node.
 * Networks that users have trained depend on every index, so nothing here may change. */
#ifndef LIMITX_TILES_FACTS_H
#define LIMITX_TILES_FACTS_H

#include "tiles/network/survey.h"

enum { MOST_FACTS = 12 * MAX_CELLS + 14 * MAX_LINES + MAX_TILES + 32 }; /* in one position */

extern const int FACT_COUNT;

/* Each writes the indices of a node's features from `next` on, and returns their end. */
uint16_t *facts_of_cell(const Survey *survey, int cell, uint16_t *next);
uint16_t *facts_of_bonus_tile(const Survey *survey, int slot, uint16_t *next);
uint16_t *facts_of_line(const Survey *survey, int line, uint16_t *next);
uint16_t *facts_of_hub(const Survey *survey, uint16_t *next);

/* The points that hang on a line, bonus included: for an untouched one, the mean over its numbers.
 */
int facts_stake(const Survey *survey, int line);

#endif
