/* Expectimax over the rolls, with each seat playing for its own share. */
#ifndef LIMITX_LEVELX_SEARCH_H
#define LIMITX_LEVELX_SEARCH_H

#include "common/platform/control.h"
#include "common/platform/status.h"
#include "levelx/network/turn.h"

enum { MAX_DEPTH = 64 };

/* One of the first three at most is set; none asks for the default amount of work. */
typedef struct {
    int depth;
    double seconds; /* negative when not set */
    bool exact;
    int threads;
    size_t cache_bytes; /* for `exact` and `seconds`; other answers must not depend on it */
} Limits;

typedef struct {
    Turn turn;
    uint8_t depths[MOVES]; /* of the moves that are not exact */
    uint64_t nodes;
    bool rolled;
    Shares correction; /* before the roll: of the mean over the rolls, as playouts.h finds it */
} Searched;

/* Values the `moves` of a roll, in a game that is not finished. Only `seconds` makes the result
 * depend on the machine. */
Status search_moves(const Network *network, const Position *position, MoveSet moves, Limits limits,
                    Control *control, Searched *result);

/* Values every legal move, all to one depth, as each may be the best for some roll. `shares` gets
 * the value of the position. */
Status search_before_roll(const Network *network, const Position *position, Limits limits,
                          Control *control, Searched *result, Shares *shares);

#endif
