/* One seat's turn: the positions that its moves lead to, and its choice among them.
 *
 * All 126 rolls draw on the same 49 moves, so each move is valued once and serves every roll. */
#ifndef LIMITX_LEVELX_TURN_H
#define LIMITX_LEVELX_TURN_H

#include "levelx/network/network.h"
#include "levelx/rules/rules.h"

/* Shares closer than this differ by rounding alone. Different shares in a last round are at least
 * 1 / (12 * THROWS^3) apart, which is more. */
#define SAME_SHARE 1e-11

/* The arrays are indexed by move, and hold something only for `moves`. */
typedef struct {
    int mover;
    MoveSet moves;
    MoveSet exact; /* those whose shares are full expectimax values */
    Position after[MOVES];
    Shares shares[MOVES];
} Turn;

/* Plays each of `moves`, and gives shares to those that decide the game. */
void turn_open(Turn *turn, const Position *position, MoveSet moves);

/* Gives the network's estimate to every move that is not exact. */
void turn_estimate(Turn *turn, const Network *network);

/* The move with the most points, then the most groups, then the highest rows. */
int turn_greedy(const Turn *turn, MoveSet moves);

/* The move with the highest share for the mover, with ties in greedy's order. */
int turn_best(const Turn *turn, MoveSet moves);

/* Lists `moves` in the order of turn_best(), and returns their number. */
int turn_order(const Turn *turn, MoveSet moves, uint8_t *order);

/* turn_order() of all the turn's moves, with the mover's shares. Moves that tie get one value, so
 * values never rise. */
int turn_rank(const Turn *turn, uint8_t *order, double *values);

/* The shares before the roll, when the best of `moves` is played; they hold one for every roll. */
Shares turn_mean(const Turn *turn, MoveSet moves);

/* The same when each roll takes the first move of `order` that it allows. */
Shares turn_mean_in_order(const Turn *turn, const uint8_t *order, int count);

/* The mean of the shares after `moves`, whatever the rolls. */
Shares turn_plain_mean(const Turn *turn, MoveSet moves);

/* Changes `shares` as `before` did to become `after`, by a factor for each seat, so that none
 * leaves 0 to 1. */
void shares_follow(Shares *shares, const Shares *before, const Shares *after);

/* Gives each estimate outside `leaders` its shares of `earlier`, changed as the leaders' have been
 * on average. Much of what a better look corrects holds for all moves, and would show in the gaps.
 */
void turn_follow(Turn *turn, const Turn *earlier, MoveSet leaders);

/* The moves that give the mover a share of `least` or more. */
MoveSet turn_moves_worth(const Turn *turn, double least);

static inline double turn_share(const Turn *turn, int move)
{
    return turn->shares[move].of[turn->mover];
}

static inline void shares_add(Shares *sum, const Shares *shares, double weight)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        sum->of[seat] += weight * shares->of[seat];
}

#endif
