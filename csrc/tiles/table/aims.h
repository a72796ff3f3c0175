/* The entry to searching for the win or for a target: decides from the limits how, and how far. */
#ifndef LIMITX_TILES_AIMS_H
#define LIMITX_TILES_AIMS_H

#include "tiles/search/search.h"
#include "tiles/table/table.h"

typedef struct {
    int cell;
    Chance chance;
    Verdict mean; /* the final score, if the player went on for the mean */
} AimedMove;

/* By falling chance; equal ones are in the order of their means. */
typedef struct {
    AimedMove moves[MAX_CELLS];
    int count;
} AimedRanking;

typedef struct {
    Chance chances[MAX_SEATS];
    int depth;
} Chances;

/* Ranks every empty cell of the player's board, whose bag holds `tile`. Each rival's bag is the
 * same, with or without that tile. The `watched` cells are counted as carefully as the best. */
Status aims_rank(const Engine *engine, const Table *table, int tile, CellSet watched,
                 const Limits *limits, Control *control, AimedRanking *ranked, uint64_t *nodes);

/* The first cell of aims_rank(), often with less work. */
Status aims_choose(const Engine *engine, const Table *table, int tile, const Limits *limits,
                   Control *control, int *cell, uint64_t *nodes);

/* The chance of the target before the draw, or the seats' standings.h. Boards whose bag holds
 * `pending`, unless that is NO_TILE, first place it for their mean. The boards may be full. */
Status aims_value(const Engine *engine, const Table *table, int pending, const Limits *limits,
                  Control *control, Chances *value, uint64_t *nodes);

#endif
