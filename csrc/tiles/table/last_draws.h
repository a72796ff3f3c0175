/* A board with two empty cells or fewer, as its final score for each way the last tiles can come.
 *
 * A row stands for the next tile and a column for the last, both by their place in the bag. With
 * one empty cell there is one row, and with none also one column. */
#ifndef LIMITX_TILES_LAST_DRAWS_H
#define LIMITX_TILES_LAST_DRAWS_H

#include "tiles/exact/totals.h"
#include "tiles/table/table.h"

enum { LAST_CELLS = 2, LAST_TILES = 24 /* the largest bag by then, in whole vectors */ };

typedef struct {
    int rows, columns;
    /* [which cell takes the next tile]. Tiles that do the same there share their scores. */
    uint8_t kinds[LAST_CELLS][LAST_TILES];
    int16_t scores[LAST_CELLS][LAST_TILES][LAST_TILES];
} LastDraws;

/* One row of the scores to beat. Draws that cannot happen have a bar that nothing reaches. */
typedef struct {
    int16_t score[LAST_TILES];
    uint8_t tie[LAST_TILES]; /* the parts of WHOLE_WIN for an equal score */
} Bars;

static inline int last_draws_rows(const Outlook *outlook)
{
    return count(outlook->empty) == LAST_CELLS ? count(outlook->bag) : 1;
}

void last_draws_init(LastDraws *draws, const Rules *rules, const Position *board);

/* The final scores in a row, playing for the mean. */
const int16_t *last_draws_for_mean(const LastDraws *draws, int row);

/* The final score summed over the orders of the draws, playing for the mean. */
Total last_draws_score(const LastDraws *draws);

/* Fills last_draws_rows() of `bars` from the target and the rivals, who play for the mean. */
void last_draws_set_bars(const Rules *rules, const Table *table, Bars *bars);

/* The parts of WHOLE_WIN summed over the orders of the draws, playing to beat `bars`. */
Total last_draws_share(const LastDraws *draws, const Bars *bars);

/* The same, playing for the mean. */
Total last_draws_share_for_mean(const LastDraws *draws, const Bars *bars);

/* Adds that sum for each seat to `shares`, with all playing for the mean. */
void last_draws_divide(const Rules *rules, const Table *table, Total *shares);

#endif
