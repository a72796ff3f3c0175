/* The features after those of odds.h: the rules in force, where boxes may differ. With them one
 * network plays every box. */
#ifndef LIMITX_TILES_HOUSE_RULES_H
#define LIMITX_TILES_HOUSE_RULES_H

#include "tiles/network/survey.h"

/* Features in one position. */
enum { MOST_HOUSE_RULES = MAX_CELLS + 2 * MAX_LINES + (DIRECTIONS + 1) * MAX_BONUS_TILES + 4 };

/* All of them, and the first ones, which only another way of scoring has. */
extern const int HOUSE_RULE_COUNT, OTHER_SCORING_COUNT;

/* As in facts.h. Only the hub has any under the usual ways of scoring. */
uint16_t *house_rules_of_cell(const Survey *survey, int cell, uint16_t *next);
uint16_t *house_rules_of_bonus_tile(const Survey *survey, int slot, uint16_t *next);
uint16_t *house_rules_of_line(const Survey *survey, int line, uint16_t *next);
uint16_t *house_rules_of_hub(const Survey *survey, uint16_t *next);

static inline bool house_rules_change_scoring(const Rules *rules)
{
    return rules->rays_by_symbol || rules->scrapyard_adds_up;
}

#endif
