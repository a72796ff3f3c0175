/* A move's score: the network's log-odds that it is the best one for its tile.
 *
 * One pass over a position gives each cell and line a row of outputs, one for each thing a tile can
 * do to it. A move's score is a sum of those, so that pass serves every tile on every cell. */
#ifndef LIMITX_TILES_MOVE_SCORES_H
#define LIMITX_TILES_MOVE_SCORES_H

#include "tiles/network/graph.h"

enum {
    MOVE_OUTPUTS = 32,
    /* A line's outputs from here on are per point at stake, and are folded into the ones before. */
    STAKED_OUTPUTS = MOVE_OUTPUTS / 2,
    MAX_SCORE_TERMS = 16
};

/* What each output of a cell and of a line is for. Part of the layout. */
enum {
    CELL_NUMBER = 0,
    CELL_LINES_KEPT = CELL_NUMBER + DIRECTIONS * RANKS,
    CELL_SYMBOL = CELL_LINES_KEPT + (1 << DIRECTIONS),
    CELL_BONUS = CELL_SYMBOL + SYMBOLS,
    CELL_OUTPUTS = CELL_BONUS + METALS * (DIRECTIONS + 1),

    LINE_KEPT = 0,
    LINE_BROKEN = LINE_KEPT + RANKS,
    LINE_BONUS = LINE_BROKEN + 1,
    LINE_RAY = LINE_BONUS + METALS,
    LINE_OUTPUTS = LINE_RAY + 2
};

_Static_assert((int)CELL_OUTPUTS <= (int)MOVE_OUTPUTS && (int)LINE_OUTPUTS <= (int)STAKED_OUTPUTS,
               "each term needs an output of its own");

typedef struct {
    CellSet cells; /* as in the Graph */
    LineSet lines;
    int first_line_node;
    float outputs[MAX_NODES * MOVE_OUTPUTS];
} MoveScores;

/* Lists the outputs that add up to a move's score, and returns how many there are. */
int move_score_terms(const Rules *rules, const Outlook *outlook, const MoveScores *scores, int tile,
                     int cell, int *terms);

/* Fills by_cell[i] for the i-th of scores->cells. */
void move_scores_for_tile(const Rules *rules, const Outlook *outlook, const MoveScores *scores,
                          int tile, float *by_cell);

#endif
