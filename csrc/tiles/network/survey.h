/* What a position's features are made from: the supply of each number, and what fits each cell. */
#ifndef LIMITX_TILES_SURVEY_H
#define LIMITX_TILES_SURVEY_H

#include "tiles/rules/position.h"

/* A line's state is the rank of its tiles, or one of these. */
enum { UNTOUCHED = RANKS, CLOSED, LINE_STATES };

/* The sizes of the features' tables. */
enum {
    BOARDS = 2, /* main, ScrapYard */
    LENGTHS = MAX_LINE_LENGTH + 1,
    STAGES = MAX_CELLS + 1,
    GOLD_COUNTS = 3, /* 0, 1, and 2 or more */
    FEW = 5          /* a count of 0 to 4, where 4 stands for more as well */
};

typedef struct {
    const Rules *rules;
    const Outlook *outlook;
    int stage;     /* empty cells */
    CellSet cells; /* the distinct ones; only they have entries below */
    LineSet open, rays;
    uint8_t state[MAX_LINES], needed[MAX_LINES];
    uint16_t bonus_stake[MAX_LINES]; /* what the bonus tiles on an open line earn by it */
    TileSet
        accepted[MAX_LINES]; /* tiles in the bag that continue a started line; all, for others */
    int supply[DIRECTIONS][RANKS], demand[DIRECTIONS][RANKS], claims[DIRECTIONS][RANKS];
    TileSet fits[MAX_CELLS];    /* tiles that continue every started line through the cell */
    uint8_t started[MAX_CELLS]; /* lines through the cell */
    TileSet contested;          /* tiles that fit two cells where started lines cross */
} Survey;

/* `outlook` must be simplified. */
void survey_take(Survey *survey, const Rules *rules, const Outlook *outlook);

static inline int few(int amount) { return min(amount, FEW - 1); }

static inline int gold_count(const Rules *rules, TileSet tiles)
{
    return min(count(tiles & rules->metal_tiles[GOLD]), GOLD_COUNTS - 1);
}

/* For a line with an open ray: the shorter of the best rays of the symbols that it can still show.
 */
static inline int survey_ray_to_beat(const Survey *survey, int line)
{
    const Outlook *outlook = survey->outlook;
    return min(outlook_best_ray(outlook, has(outlook->rays[SUN], line) ? SUN : MOON),
               outlook_best_ray(outlook, has(outlook->rays[MOON], line) ? MOON : SUN));
}

#endif
