#include "levelx/network/turn.h"

void turn_open(Turn *turn, const Position *position, MoveSet moves)
{
    turn->mover = position->to_move;
    turn->moves = moves;
    turn->exact = 0;
    FOR_EACH_MOVE (move, moves) {
        Position *after = &turn->after[move];
        *after = *position;
        position_play(after, move);
        if (position_decided(after, position_contenders(after))) {
            turn->shares[move] = position_standing(after);
            turn->exact |= move_bit(move);
        }
    }
}

void turn_estimate(Turn *turn, const Network *network)
{
    const Position *positions[NETWORK_BATCH];
    Shares *shares[NETWORK_BATCH];
    int count = 0;
    FOR_EACH_MOVE (move, turn->moves & ~turn->exact) {
        positions[count] = &turn->after[move];
        shares[count] = &turn->shares[move];
        if (++count == NETWORK_BATCH) {
            network_estimate(network, positions, count, shares);
            count = 0;
        }
    }
    if (count)
        network_estimate(network, positions, count, shares);
}

static bool greedier(const Turn *turn, int move, int other)
{
    int gain =
        turn->after[move].seats[turn->mover].score - turn->after[other].seats[turn->mover].score;
    return gain ? gain > 0 : move > other;
}

static bool better(const Turn *turn, int move, int other)
{
    double gain = turn_share(turn, move) - turn_share(turn, other);
    return gain > SAME_SHARE || (gain >= -SAME_SHARE && greedier(turn, move, other));
}

int turn_greedy(const Turn *turn, MoveSet moves)
{
    int best = __builtin_ctzll(moves);
    FOR_EACH_MOVE (move, moves)
        best = greedier(turn, move, best) ? move : best;
    return best;
}

int turn_order(const Turn *turn, MoveSet moves, uint8_t *order)
{
    /* Later moves have more groups and tend to be better, so they go in first. */
    int count = 0;
    for (int move = MOVES - 1; move >= 0; move--) {
        if (!(moves & move_bit(move)))
            continue;
        int at = count++;
        for (; at > 0 && better(turn, move, order[at - 1]); at--)
            order[at] = order[at - 1];
        order[at] = (uint8_t)move;
    }
    return count;
}

int turn_rank(const Turn *turn, uint8_t *order, double *values)
{
    int count = turn_order(turn, turn->moves, order);
    for (int i = 0; i < count; i++) {
        values[i] = turn_share(turn, order[i]);
        if (i > 0 && values[i] >= values[i - 1] - SAME_SHARE)
            values[i] = values[i - 1];
    }
    return count;
}

int turn_best(const Turn *turn, MoveSet moves)
{
    int best = __builtin_ctzll(moves);
    FOR_EACH_MOVE (move, moves)
        best = better(turn, move, best) ? move : best;
    return best;
}

Shares turn_mean(const Turn *turn, MoveSet moves)
{
    uint8_t order[MOVES];
    return turn_mean_in_order(turn, order, turn_order(turn, moves, order));
}

Shares turn_mean_in_order(const Turn *turn, const uint8_t *order, int count)
{
    RollSet rolls = rolls_all();
    Shares mean = {{0}};
    for (int i = 0; i < count; i++)
        shares_add(&mean, &turn->shares[order[i]], rolls_take(&rolls, order[i]));
    for (int seat = 0; seat < MAX_SEATS; seat++)
        mean.of[seat] /= THROWS;
    return mean;
}

void shares_follow(Shares *shares, const Shares *before, const Shares *after)
{
    const double TINY_SHARE = 0.01; /* those say little about the factor */
    double total = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        total += shares->of[seat] *=
            (after->of[seat] + TINY_SHARE) / (before->of[seat] + TINY_SHARE);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        shares->of[seat] /= total;
}

Shares turn_plain_mean(const Turn *turn, MoveSet moves)
{
    Shares mean = {{0}};
    FOR_EACH_MOVE (move, moves)
        shares_add(&mean, &turn->shares[move], 1.0 / __builtin_popcountll(moves));
    return mean;
}

void turn_follow(Turn *turn, const Turn *earlier, MoveSet leaders)
{
    Shares before = turn_plain_mean(earlier, leaders), after = turn_plain_mean(turn, leaders);
    FOR_EACH_MOVE (move, turn->moves & ~leaders & ~turn->exact) {
        turn->shares[move] = earlier->shares[move];
        shares_follow(&turn->shares[move], &before, &after);
    }
}

MoveSet turn_moves_worth(const Turn *turn, double least)
{
    MoveSet worth = 0;
    FOR_EACH_MOVE (move, turn->moves)
        worth |= turn_share(turn, move) >= least ? move_bit(move) : 0;
    return worth;
}
