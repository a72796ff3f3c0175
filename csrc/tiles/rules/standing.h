/* How a board stands, in the detail that people want and the search forgets. */
#ifndef LIMITX_TILES_STANDING_H
#define LIMITX_TILES_STANDING_H

#include "tiles/rules/play.h"
#include "tiles/rules/scoring.h"

typedef struct {
    Position position;   /* with the lines and rays closed that the bag can no longer fill */
    bool scrapyard_open; /* neither safe nor lost */
    int scrapyard_routes[ROUTES], scrapyard_points;
    uint8_t line_points[MAX_LINES];
    uint8_t bonus_earned[MAX_CELLS];
} Standing;

/* False when `board` is not one that position_from_board() takes. */
bool standing_of_board(const Rules *rules, const uint8_t *board, Standing *standing);

#endif
