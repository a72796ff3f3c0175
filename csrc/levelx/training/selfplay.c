#include "levelx/training/selfplay.h"

#include <math.h>
#include <string.h>

#include "levelx/network/turn.h"

/* How much of the next position's correction a target takes over: the lambda of TD(lambda). */
static const double TRACE_DECAY = 0.7;

/* People do not play like the engine, so some seats do not either. Targets stay those of best
 * play, since they come from the best move for each roll and not from the move made. */
static const double GREEDY_SEATS = 0.08, CARELESS_SEATS = 0.05;
static const double CARELESS_RANDOM_MOVES = 0.4, USUAL_RANDOM_MOVES = 0.02;
/* At some tables most seats are like that, and the scores drift far further apart. */
static const double WEAK_TABLES = 0.25, WEAK_TABLE_FACTOR = 5;

typedef struct {
    const Network *network;
    uint64_t seed, first;
    Sample *samples;
    int *counts;
} Job;

typedef struct {
    Shares means[TWINS]; /* over the rolls, one turn ahead */
    Shares chosen;       /* the estimate for the move made */
    bool best;           /* whether that was the best move */
} Step;

/* Any estimate confirms itself on a board where everyone passes. But a seat that is behind cannot
 * wait for ever: the most it can have is its best move. */
static Shares target_of(const Turn *turn, const Position *position)
{
    MoveSet steps = turn->moves & ~move_bit(PASS);
    if (!position_in_last_round(position) && turn_best(turn, turn->moves) == PASS) {
        int move = turn_best(turn, steps);
        if (turn_share(turn, move) > position_standing(position).of[turn->mover])
            return turn->shares[move];
    }
    return turn_mean(turn, turn->moves);
}

static void value_moves(Turn *turn, const Position *position, const Network *network)
{
    turn_open(turn, position, position_moves(position));
    turn_estimate(turn, network);
}

static Shares target_of_twin(const Position *twin, const Network *network)
{
    Turn turn;
    value_moves(&turn, twin, network);
    return target_of(&turn, twin);
}

/* The best other move that leaves something to estimate, or else `move` itself. */
static int twin_of(const Turn *turn, MoveSet moves, int move)
{
    MoveSet others = moves & ~turn->exact & ~move_bit(move);
    return others ? turn_best(turn, others) : move;
}

static int choose(const Turn *turn, MoveSet moves, double style, Random *random)
{
    if (style < GREEDY_SEATS)
        return turn_greedy(turn, moves);
    bool careless = style < GREEDY_SEATS + CARELESS_SEATS;
    if (random_unit(random) < (careless ? CARELESS_RANDOM_MOVES : USUAL_RANDOM_MOVES))
        return moves_pick(moves, random);
    return turn_best(turn, moves);
}

/* With a target below 0 or above 1 the cross-entropy has no minimum, and the outputs grow until the
 * run breaks down. The room is the same both ways, so that noise adds no bias. */
static void write_corrected(const Shares *mean, const Shares *correction, float *target)
{
    double shares[MAX_SEATS], total = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        double room = fmax(0, fmin(mean->of[seat], 1 - mean->of[seat]));
        total += shares[seat] = mean->of[seat] + fmax(-room, fmin(room, correction->of[seat]));
    }
    for (int seat = 0; seat < MAX_SEATS; seat++)
        target[seat] = (float)(total > 0 ? shares[seat] / total : mean->of[seat]);
}

/* Each target is the mean over all rolls, plus the errors that later turns found in the estimates
 * on the way. The luck of the dice cancels out of both. Twins get the same correction, so that its
 * noise stays out of the gap between them. */
static void write_targets(const Step *steps, int count, Sample *samples)
{
    Shares later = {{0}};
    for (int i = count - 1; i >= 0; i--) {
        Shares correction = {{0}};
        if (i + 1 < count && steps[i].best) {
            shares_add(&correction, &later, TRACE_DECAY);
            shares_add(&correction, &steps[i].chosen, -TRACE_DECAY);
        }
        for (int twin = 0; twin < TWINS; twin++)
            write_corrected(&steps[i].means[twin], &correction, samples[TWINS * i + twin].target);
        later = steps[i].means[0];
        shares_add(&later, &correction, 1);
    }
}

static void play_game(void *context, size_t index, int worker)
{
    (void)worker;
    /* Games of two are the most asked for, and those of four the hardest to judge. */
    static const int PLAYERS[] = {2, 4, 3, 4, 2, 4, 3, 4};
    const Job *job = context;
    Sample *samples = job->samples + index * MAX_SAMPLES;
    Random random = random_stream(job->seed, job->first + index);
    Position position = position_opening(PLAYERS[(job->first + index) % 8]);
    double styles[MAX_SEATS], factor = random_unit(&random) < WEAK_TABLES ? WEAK_TABLE_FACTOR : 1;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        styles[seat] = random_unit(&random) / factor;

    Step steps[MAX_TURNS];
    Position twin = position;
    int count = 0;
    for (bool decided = false; !decided && count < MAX_TURNS; count++) {
        Step *step = &steps[count];
        samples[TWINS * count].position = position;
        samples[TWINS * count + 1].position = twin;
        Turn turn;
        value_moves(&turn, &position, job->network);
        step->means[0] = target_of(&turn, &position);
        bool differs = memcmp(&twin, &position, sizeof twin) != 0;
        step->means[1] = differs ? target_of_twin(&twin, job->network) : step->means[0];

        MoveSet moves = turn.moves & dice_tables.rolls[dice_throw(&random)].moves;
        int move = choose(&turn, moves, styles[turn.mover], &random);
        step->chosen = turn.shares[move];
        step->best = move == turn_best(&turn, moves);
        position = turn.after[move];
        twin = turn.after[twin_of(&turn, moves, move)];
        decided = turn.exact & move_bit(move);
    }
    write_targets(steps, count, samples);
    job->counts[index] = TWINS * count;
}

Status selfplay_run(const Network *network, uint64_t seed, uint64_t first, size_t games,
                    int threads, Control *control, Sample *samples, int *counts)
{
    Job job = {network, seed, first, samples, counts};
    return control_run(control, threads, games, play_game, &job) ? STATUS_OK : STATUS_INTERRUPTED;
}
