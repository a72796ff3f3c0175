/* A plan for a board says what is to score, and leaves it to a matching to place the tiles.
 * Changing a line's number is then one step, where swapping tiles would need many that each lose
 * points. */
#ifndef LIMITX_TILES_PLAN_H
#define LIMITX_TILES_PLAN_H

#include "common/platform/random.h"
#include "tiles/rules/position.h"

enum { UNPLANNED = RANKS, NO_RAY = MAX_LINES };

typedef struct {
    uint8_t line_rank[MAX_LINES];         /* or UNPLANNED */
    uint8_t ray_line[SYMBOLS];            /* or NO_RAY, as one is unless both can score */
    uint8_t bonus_start[MAX_BONUS_TILES]; /* the cell from which a bonus tile looks for its place */
} Plan;

/* The cells that a plan keeps for bonus tiles. */
typedef struct {
    CellSet cells;
    uint8_t tile[MAX_CELLS];
} Reserved;

/* Nothing is to score. */
void plan_init(Plan *plan);

/* One small random change. */
void plan_change(const Rules *rules, TileSet tiles, Random *random, Plan *plan);

/* The score if all goes to plan, with some credit for getting near a safe ScrapYard. */
int plan_promise(const Rules *rules, TileSet tiles, const Plan *plan, Reserved *reserved);

/* The tiles that may go on each cell. */
void plan_candidates(const Rules *rules, TileSet tiles, const Plan *plan, const Reserved *reserved,
                     TileSet *candidates);

#endif
