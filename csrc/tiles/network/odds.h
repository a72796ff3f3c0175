/* The features after those of facts.h: how likely the tiles that a node needs are to come at all.
 * A network would take many games to learn this arithmetic, and a round or two to do it. */
#ifndef LIMITX_TILES_ODDS_H
#define LIMITX_TILES_ODDS_H

#include "tiles/network/survey.h"

enum {
    MOST_ODDS = 5 * MAX_CELLS + 11 * MAX_LINES + 8, /* features in one position */
    MOST_SUPPLY = MAX_TILES / SYMBOLS
};

/* A cost stands for a chance: 16 halve it. Costs add where chances would multiply, and in whole
 * numbers no order of adding changes them. */
typedef struct {
    /* [empty cells][needed][supply]: that at least `needed` of `supply` given tiles come */
    uint8_t costs[STAGES][LENGTHS][MOST_SUPPLY + 1];
    /* [empty cells][supply]: for a ScrapYard cell, which shares its tiles with its neighbours */
    uint8_t yard_cell_costs[STAGES][MOST_SUPPLY + 1];
    uint8_t grades[UINT8_MAX + 1]; /* of each cost */
} OddsTables;

void odds_tables_init(OddsTables *tables, const Rules *rules);

/* The costs in one position. */
typedef struct {
    const Survey *survey;
    const OddsTables *tables;
    uint8_t cell_costs[MAX_CELLS];    /* that a tile comes which fits all its started lines */
    uint16_t fit_costs[MAX_LINES];    /* of an open line: the sum over its empty cells */
    uint16_t number_costs[MAX_LINES]; /* of a started line: that its number comes often enough */
    int rescue_grade;                 /* of an open ScrapYard's likeliest rescue */
} Odds;

void odds_init(Odds *odds, const Survey *survey, const OddsTables *tables);

extern const int ODDS_COUNT;

/* As in facts.h. The indices follow on from those of the facts. */
uint16_t *odds_of_cell(const Odds *odds, int cell, uint16_t *next);
uint16_t *odds_of_bonus_tile(const Odds *odds, int slot, uint16_t *next);
uint16_t *odds_of_line(const Odds *odds, int line, uint16_t *next);
uint16_t *odds_of_hub(const Odds *odds, uint16_t *next);

#endif
