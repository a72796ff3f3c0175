/* A player's board, and what it has to beat: the rivals' boards, or a number of points. */
#ifndef LIMITX_TILES_TABLE_H
#define LIMITX_TILES_TABLE_H

#include <stddef.h>

#include "tiles/rules/position.h"

enum {
    MAX_SEATS = 6,
    WHOLE_WIN = 60, /* so that any number of seats can share it in whole parts */
    NO_TARGET = INT16_MIN
};

typedef struct {
    Position boards[MAX_SEATS]; /* simplified; the player's comes first */
    int seats;
    int16_t target; /* the least score that counts, at a table of one; otherwise NO_TARGET */
    int16_t carried[MAX_SEATS]; /* from earlier rounds; the boards count them among their lines */
} Table;

typedef struct {
    double value;
    double margin; /* half its 95% interval; 0 when it is exact */
    size_t deals;  /* on which it was counted; 0 when it is exact, or modelled on other moves */
} Chance;

/* The least that an estimate gives, as only a proof makes a chance 0 or 1. */
static const double DOUBT = 1e-6;

#endif
