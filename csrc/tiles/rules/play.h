/* Making a position from a board or from a move, and forgetting what can no longer matter. */
#ifndef LIMITX_TILES_PLAY_H
#define LIMITX_TILES_PLAY_H

#include "tiles/rules/position.h"

/* The bonus tiles in the bag that could earn something on one of `cells`. */
TileSet outlook_useful_bonus_tiles(const Rules *rules, const Outlook *outlook, CellSet cells);

/* `board` holds a tile or NO_TILE for each cell. False when a tile is unknown or used twice. The
 * position is as scoring leaves it: call position_simplify() before searching from it. */
bool position_from_board(const Rules *rules, const uint8_t *board, Position *position);

/* Closes the lines and rays for which the bag holds too few tiles. */
void position_close_starved(const Rules *rules, Position *position);

/* Forgets the bonus tiles and best rays that no open line or ray bears on, and a ScrapYard that is
 * safe or plainly lost. */
void position_forget_settled(const Rules *rules, Position *position);

/* Forgets all that can no longer change the score. The result does not depend on the order of the
 * moves, nor on whether it was called between them. */
void position_simplify(const Rules *rules, Position *position);

/* The simplified position after a move from a simplified one. */
void position_play(const Rules *rules, const Position *from, int tile, int cell, Position *to);

/* The same, but it may leave open a ScrapYard that no filling can save. That misleads an estimate,
 * but changes no exact value. */
void position_play_quickly(const Rules *rules, const Position *from, int tile, int cell,
                           Position *to);

#endif
