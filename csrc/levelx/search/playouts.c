#include "levelx/search/playouts.h"

#include <math.h>
#include <string.h>

/* Longer play-outs add more noise than they take out error. */
enum { COUNT = 192, TURNS_BEYOND = 12, DICE_SEED = 14142 };

/* Chips still to go before the last round, by the number of seats. */
static const int NEAR_END_CHIPS[MAX_SEATS + 1] = {[2] = 11, [3] = 13, [4] = 15};

enum { MOST_MOVES = 3 };
static const double CLOSE_SHARE = 0.02;

/* Nearer than this to a certain result, noise would break the ties that let points decide. */
static const double OPEN_SHARE = 0.005;

typedef struct {
    const Network *network;
    const Position *start;
    int searched;
    struct Result {
        Shares correction;
        uint64_t nodes;
    } results[COUNT];
} Job;

bool playouts_needed(const Position *position)
{
    int chips = 0, rows = 0;
    for (int stack = 0; rows < CLOSED_ROWS_TO_END; stack++)
        for (int row = 0; row < ROWS && rows < CLOSED_ROWS_TO_END; row++)
            if (position->stacks[row] == stack) {
                chips += stack;
                rows++;
            }
    return chips <= NEAR_END_CHIPS[position->players];
}

static void play_out(void *context, size_t index, int worker)
{
    (void)worker;
    Job *job = context;
    struct Result *result = &job->results[index];
    Random dice = random_stream(DICE_SEED, index);
    Position position = *job->start;
    Shares estimate = {{0}};
    for (int played = 0; played < job->searched + TURNS_BEYOND; played++) {
        bool beyond = played >= job->searched;
        MoveSet legal = position_moves(&position);
        MoveSet rolled = legal & dice_tables.rolls[dice_throw(&dice)].moves;
        Turn turn;
        turn_open(&turn, &position, beyond ? legal : rolled);
        turn_estimate(&turn, job->network);
        result->nodes += (uint64_t)__builtin_popcountll(turn.moves);
        if (beyond) {
            Shares mean = turn_mean(&turn, legal);
            shares_add(&result->correction, &mean, 1);
            shares_add(&result->correction, &estimate, -1);
        }
        int move = turn_best(&turn, rolled);
        if (turn.exact & move_bit(move))
            break;
        position = turn.after[move];
        estimate = turn.shares[move];
    }
}

bool playouts_correction(const Playouts *playouts, const Position *position, int searched,
                         Shares *correction)
{
    Job job = {.network = playouts->network, .start = position, .searched = searched};
    if (!control_run(playouts->control, playouts->threads, COUNT, play_out, &job))
        return false;
    *correction = (Shares){{0}};
    for (int index = 0; index < COUNT; index++) {
        shares_add(correction, &job.results[index].correction, 1.0 / COUNT);
        *playouts->nodes += job.results[index].nodes;
    }
    return true;
}

void playouts_apply(const Shares *correction, Shares *shares)
{
    Shares before = *shares, after;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        after.of[seat] = fmax(before.of[seat] + correction->of[seat], 0);
    if (memcmp(&before, &after, sizeof after))
        shares_follow(shares, &before, &after);
}

/* The moves that lead where `move` does: steps in a row that has just closed are lost. */
static MoveSet moves_like(const Turn *turn, int move)
{
    MoveSet alike = 0;
    FOR_EACH_MOVE (other, turn->moves)
        if (!memcmp(&turn->after[other], &turn->after[move], sizeof(Position)))
            alike |= move_bit(other);
    return alike;
}

bool playouts_correct_moves(const Playouts *playouts, Turn *turn, const uint8_t *depths)
{
    const Turn searched = *turn;
    double best = turn_share(turn, turn_best(turn, turn->moves));
    if (best < OPEN_SHARE || best > 1 - OPEN_SHARE)
        return true;
    MoveSet close = turn_moves_worth(turn, best - CLOSE_SHARE) & ~turn->exact, corrected = 0;
    for (int count = 0; count < MOST_MOVES && close; count++, close &= ~corrected) {
        int move = turn_best(&searched, close);
        Shares correction;
        if (!playouts_correction(playouts, &turn->after[move], depths[move] - 1, &correction))
            return false;
        playouts_apply(&correction, &turn->shares[move]);
        FOR_EACH_MOVE (other, moves_like(turn, move)) {
            turn->shares[other] = turn->shares[move];
            corrected |= move_bit(other);
        }
    }
    if (corrected)
        turn_follow(turn, &searched, corrected);
    return true;
}
