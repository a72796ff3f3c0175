#include "levelx/search/search.h"

#include <stdlib.h>
#include <string.h>

#include "levelx/cache/cache.h"
#include "levelx/exact/exact.h"
#include "levelx/search/playouts.h"

/* Deeper searches than this follow only the replies that the network finds promising: for each
 * roll its best move, and the next one if that is close. */
enum { FULL_WIDTH_DEPTH = 3 };
static const double CLOSE_SHARE = 0.01;

/* The default goes a turn deeper while that would stay within DEFAULT_NODES for all moves. Past the
 * full width it takes only those within CONTENDING_SHARE of the best. */
enum { DEFAULT_NODES = 1000000, GROWTH_PER_TURN = 25 };
static const double CONTENDING_SHARE = 0.02, ANY_SHARE = 1;

/* From this depth on a search takes longer than any ending in reach, so it solves those instead. */
enum { SLOWER_THAN_SOLVING_DEPTH = 6 };

/* An ending is tried when exact_ending_size() is within `size`, and given up after `boards`. */
typedef struct {
    double size;
    size_t boards;
} Reach;

static const Reach DEFAULT_REACH = {1.5e5, 150000}, FULL_REACH = {1.5e6, 2000000};
static const double SMALLEST_ENDING_FOR_THREADS = 1000;

typedef struct {
    const Network *network;
    Control *control;
    bool selective;
    int asker; /* the seat to move at the root */
} Search;

/* A turn with its network estimates, some of which a deeper search is to replace. */
typedef struct {
    Turn turn;
    MoveSet followed;
    /* Among three or four, a seat that gains a trifle can swing the others' shares by tens of
     * points. So in a selective search the asker's rivals keep to the network's choices. */
    bool keeps_order;
    uint8_t order[MOVES]; /* by the estimates, in a selective search */
} Node;

typedef struct {
    Shares shares;
    bool exact;
    uint64_t nodes;
} Outcome;

static MoveSet promising_moves(const Node *node)
{
    const Turn *turn = &node->turn;
    const uint8_t *order = node->order;
    int count = __builtin_popcountll(turn->moves);
    MoveSet promising = turn->exact;
    for (int roll = 0; roll < ROLLS; roll++) {
        MoveSet moves = dice_tables.rolls[roll].moves;
        int best = 0;
        while (!(moves & move_bit(order[best])))
            best++;
        promising |= move_bit(order[best]);
        if (node->keeps_order)
            continue;
        double close = turn_share(turn, order[best]) - CLOSE_SHARE;
        for (int next = best + 1; next < count && turn_share(turn, order[next]) >= close; next++)
            if (moves & move_bit(order[next])) {
                promising |= move_bit(order[next]);
                break;
            }
    }
    return promising;
}

/* Returns the moves that still need a search of `depth - 1`. */
static MoveSet node_open(Node *node, const Search *search, const Position *position, int depth)
{
    Turn *turn = &node->turn;
    turn_open(turn, position, position_moves(position));
    bool narrow = depth > 1 && search->selective && !position_in_last_round(position);
    if (depth == 1 || narrow)
        turn_estimate(turn, search->network);
    if (narrow)
        turn_order(turn, turn->moves, node->order);
    node->keeps_order = narrow && position->players > 2 && turn->mover != search->asker &&
                        turn->exact != turn->moves;
    node->followed = narrow ? promising_moves(node) : turn->moves;
    return depth > 1 ? node->followed & ~turn->exact : 0;
}

static void record(Turn *turn, int move, const Outcome *outcome, uint64_t *nodes)
{
    turn->shares[move] = outcome->shares;
    turn->exact |= outcome->exact ? move_bit(move) : 0;
    *nodes += outcome->nodes;
}

static Outcome node_close(const Node *node, uint64_t nodes_below)
{
    const Turn *turn = &node->turn;
    int count = __builtin_popcountll(turn->moves);
    uint64_t nodes = nodes_below + (uint64_t)count;
    if (node->keeps_order)
        return (Outcome){turn_mean_in_order(turn, node->order, count), false, nodes};
    return (Outcome){turn_mean(turn, node->followed), turn->exact == turn->moves, nodes};
}

/* The shares before the roll, looking `depth` turns ahead. They mean nothing once stopped. */
static Outcome search_position(const Search *search, const Position *position, int depth)
{
    Node node;
    uint64_t nodes = 0;
    FOR_EACH_MOVE (move, node_open(&node, search, position, depth)) {
        if (control_should_stop(search->control))
            return (Outcome){.exact = false};
        Outcome outcome = search_position(search, &node.turn.after[move], depth - 1);
        record(&node.turn, move, &outcome, &nodes);
    }
    return node_close(&node, nodes);
}

/* Threads share out the replies to all root moves: the root alone may have only one or two. */
typedef struct {
    const Search *search;
    int depth; /* below a reply */
    Node nodes[MOVES];
    struct Reply {
        uint8_t move, reply;
        Outcome outcome;
    } replies[MOVES * MOVES];
} Split;

static void search_reply(void *context, size_t index, int worker)
{
    (void)worker;
    Split *split = context;
    struct Reply *reply = &split->replies[index];
    const Position *position = &split->nodes[reply->move].turn.after[reply->reply];
    reply->outcome = search_position(split->search, position, split->depth);
}

static Status search_in_parallel(const Search *search, MoveSet moves, int depth, int threads,
                                 Searched *result)
{
    Split *split = malloc(sizeof *split);
    if (!split)
        return STATUS_OUT_OF_MEMORY;
    split->search = search;
    split->depth = depth - 2;
    Turn *root = &result->turn;
    size_t count = 0;
    FOR_EACH_MOVE (move, moves & ~root->exact)
        FOR_EACH_MOVE (reply, node_open(&split->nodes[move], search, &root->after[move], depth - 1))
            split->replies[count++] =
                (struct Reply){.move = (uint8_t)move, .reply = (uint8_t)reply};
    bool complete = control_run(search->control, threads, count, search_reply, split);
    if (complete) {
        for (const struct Reply *reply = split->replies; reply < split->replies + count; reply++)
            record(&split->nodes[reply->move].turn, reply->reply, &reply->outcome, &result->nodes);
        FOR_EACH_MOVE (move, moves & ~root->exact) {
            Outcome outcome = node_close(&split->nodes[move], 0);
            record(root, move, &outcome, &result->nodes);
        }
    }
    free(split);
    return complete ? STATUS_OK : STATUS_INTERRUPTED;
}

/* Depth 1 takes all moves. Leaves `result` as it was when stopped. */
static Status search_to_depth(const Network *network, MoveSet moves, int depth, int threads,
                              Control *control, Searched *result)
{
    Turn *root = &result->turn;
    Search search = {network, control, depth > FULL_WIDTH_DEPTH, root->mover};
    if (depth == 1) {
        turn_estimate(root, network);
    } else if (depth == 2) { /* less work than starting a thread */
        FOR_EACH_MOVE (move, moves & ~root->exact) {
            Outcome outcome = search_position(&search, &root->after[move], 1);
            record(root, move, &outcome, &result->nodes);
        }
    } else {
        Status status = search_in_parallel(&search, moves, depth, threads, result);
        if (status != STATUS_OK)
            return status;
    }
    FOR_EACH_MOVE (move, moves)
        result->depths[move] = (uint8_t)depth;
    return STATUS_OK;
}

static bool all_exact(const Searched *result) { return result->turn.exact == result->turn.moves; }

/* Searches the moves within `margin` of the best, also where the best falls to them. */
static Status deepen(const Network *network, double margin, int depth, int threads,
                     Control *control, Searched *result)
{
    Turn *root = &result->turn;
    const Turn shallow = *root;
    MoveSet close = turn_moves_worth(root, turn_share(root, turn_best(root, root->moves)) - margin);
    for (MoveSet deepened = 0; close; close &= ~deepened) {
        Status status = search_to_depth(network, close, depth, threads, control, result);
        if (status != STATUS_OK)
            return status;
        deepened |= close;
        turn_follow(root, &shallow, deepened);
        double best = turn_share(root, turn_best(root, deepened));
        /* Where one is exact the end is near, and all may turn out so. */
        close = root->exact & deepened
                    ? root->moves
                    : turn_moves_worth(&shallow, best - margin) | turn_moves_worth(root, best);
    }
    return STATUS_OK;
}

static int moves_at_depth(const Searched *result, int depth)
{
    int count = 0;
    FOR_EACH_MOVE (move, result->turn.moves)
        count += result->depths[move] == depth;
    return count;
}

/* Near the end, adds what play-outs show beyond a search of the full width or more. */
static Status look_beyond(const Network *network, const Position *position, int threads,
                          Control *control, Searched *result)
{
    if (all_exact(result) || !playouts_needed(position))
        return STATUS_OK;
    Playouts playouts = {network, threads, control, &result->nodes};
    bool complete =
        result->rolled
            ? playouts_correct_moves(&playouts, &result->turn, result->depths)
            : playouts_correction(&playouts, position, result->depths[PASS], &result->correction);
    return complete ? STATUS_OK : STATUS_INTERRUPTED;
}

static Status solve(const Position *position, Reach reach, int threads, Control *control,
                    Searched *result)
{
    exact_solve_last_rounds(&result->turn, &result->nodes);
    if (all_exact(result))
        return STATUS_OK;
    if (position->players > 2 || exact_ending_size(position) > reach.size)
        return STATUS_OUT_OF_REACH;
    if (exact_ending_size(position) < SMALLEST_ENDING_FOR_THREADS)
        threads = 1;
    return exact_solve_ending(&result->turn, reach.boards, threads, control, &result->nodes);
}

static Reach full_reach(Limits limits)
{
    size_t boards = cache_boards_within(limits.cache_bytes);
    return (Reach){FULL_REACH.size, boards < FULL_REACH.boards ? boards : FULL_REACH.boards};
}

static Status search_by_default(const Network *network, const Position *position, int threads,
                                Control *control, Searched *result)
{
    Status status = solve(position, DEFAULT_REACH, threads, control, result);
    if (status != STATUS_OUT_OF_REACH)
        return status;
    uint64_t spent = result->nodes;
    MoveSet all = result->turn.moves;
    status = search_to_depth(network, all, FULL_WIDTH_DEPTH, threads, control, result);
    double margin = result->rolled ? CONTENDING_SHARE : ANY_SHARE;
    uint64_t cost = result->nodes - spent;
    for (int depth = FULL_WIDTH_DEPTH + 1; depth <= MAX_DEPTH; depth++) {
        if (status != STATUS_OK || all_exact(result) ||
            result->nodes + cost * GROWTH_PER_TURN > DEFAULT_NODES)
            break;
        spent = result->nodes;
        status = deepen(network, margin, depth, threads, control, result);
        if (status == STATUS_OK)
            cost =
                (result->nodes - spent) * __builtin_popcountll(all) / moves_at_depth(result, depth);
    }
    return status == STATUS_OK ? look_beyond(network, position, threads, control, result) : status;
}

/* An ending gets half of the time, so that a search is left if it turns out too large. */
static Status search_until(const Network *network, const Position *position, Limits limits,
                           Control *control, Searched *result)
{
    Control all_time, half_time;
    control_init_timed(&all_time, control, limits.seconds);
    control_init_timed(&half_time, control, limits.seconds / 2);
    MoveSet all = result->turn.moves;
    search_to_depth(network, all, 1, 1, control, result);
    Status status = solve(position, full_reach(limits), limits.threads, &half_time, result);
    for (int depth = 2; depth <= MAX_DEPTH && !all_exact(result); depth++) {
        if (control_should_stop(&all_time))
            break;
        Searched deeper = *result;
        status = search_to_depth(network, all, depth, limits.threads, &all_time, &deeper);
        if (status == STATUS_OK && depth == FULL_WIDTH_DEPTH)
            *result = deeper; /* later ones are worse without play-outs than the last with them */
        if (status == STATUS_OK && depth >= FULL_WIDTH_DEPTH)
            status = look_beyond(network, position, limits.threads, &all_time, &deeper);
        if (status != STATUS_OK)
            break;
        *result = deeper;
    }
    if (control_interrupted(control))
        return STATUS_INTERRUPTED;
    return status == STATUS_OUT_OF_MEMORY ? status : STATUS_OK;
}

static Status search_within(const Network *network, const Position *position, MoveSet moves,
                            Limits limits, Control *control, Searched *result)
{
    turn_open(&result->turn, position, moves);
    memset(result->depths, 1, sizeof result->depths);
    result->nodes = (uint64_t)__builtin_popcountll(moves);
    if (limits.exact)
        return solve(position, full_reach(limits), limits.threads, control, result);
    if (limits.depth >= SLOWER_THAN_SOLVING_DEPTH) {
        Status status = solve(position, DEFAULT_REACH, limits.threads, control, result);
        if (status != STATUS_OUT_OF_REACH)
            return status;
    }
    if (limits.depth)
        return search_to_depth(network, moves, limits.depth, limits.threads, control, result);
    if (limits.seconds >= 0)
        return search_until(network, position, limits, control, result);
    return search_by_default(network, position, limits.threads, control, result);
}

Status search_moves(const Network *network, const Position *position, MoveSet moves, Limits limits,
                    Control *control, Searched *result)
{
    result->rolled = true;
    return search_within(network, position, moves, limits, control, result);
}

Status search_before_roll(const Network *network, const Position *position, Limits limits,
                          Control *control, Searched *result, Shares *shares)
{
    result->rolled = false;
    result->correction = (Shares){{0}};
    MoveSet moves = position_moves(position);
    Status status = search_within(network, position, moves, limits, control, result);
    if (status != STATUS_OK)
        return status;
    *shares = turn_mean(&result->turn, moves);
    if (!all_exact(result))
        playouts_apply(&result->correction, shares);
    return STATUS_OK;
}
