/* What the network misjudges where a search stops, as short play-outs from there show it.
 *
 * Each turn of a play-out sets an estimate against its mean over all rolls. Only those differences
 * are summed, never what the dice did, so a few play-outs are enough. */
#ifndef LIMITX_LEVELX_PLAYOUTS_H
#define LIMITX_LEVELX_PLAYOUTS_H

#include "common/platform/control.h"
#include "levelx/network/turn.h"

typedef struct {
    const Network *network;
    int threads;
    Control *control;
    uint64_t *nodes; /* is added to */
} Playouts;

/* Whether the race to close the rows has begun. The network is at its weakest there. */
bool playouts_needed(const Position *position);

/* What to add to the shares of a search that looked `searched` >= 1 turns ahead of `position`. The
 * dice are fixed. Returns false when stopped. */
bool playouts_correction(const Playouts *playouts, const Position *position, int searched,
                         Shares *correction);

/* Adds it, or less where a share would leave 0 to 1. */
void playouts_apply(const Shares *correction, Shares *shares);

/* Does both for a turn's leading moves, searched to `depths` >= 2. The others follow them. */
bool playouts_correct_moves(const Playouts *playouts, Turn *turn, const uint8_t *depths);

#endif
