#include "levelx/search/series.h"

#include <stdlib.h>
#include <string.h>

/* After this many rounds of passes, find out whether they would go on for ever. */
enum { PATIENT_ROUNDS = 3 };

typedef struct {
    const Series *series;
    uint64_t first;
    Control *control;
    GameRecord *records;
} Job;

typedef struct {
    const Job *job;
    GameRecord *record;
    const Player *seated[MAX_SEATS];
    Random dice, choices;
    /* An engine's move plus 1 on the present board, or 0. A seat may wait many rounds for one
     * roll, and under a time limit it might otherwise change its mind. */
    uint8_t known_moves[MAX_SEATS][ROLLS];
} Game;

static int choose(Game *game, const Position *position, int roll)
{
    const Player *player = game->seated[position->to_move];
    MoveSet moves = position_moves(position) & dice_tables.rolls[roll].moves;
    uint8_t *known = &game->known_moves[position->to_move][roll];
    Searched searched;
    if (moves == move_bit(PASS))
        return PASS;
    if (player->kind == PLAYER_RANDOM)
        return moves_pick(moves, &game->choices);
    if (player->kind == PLAYER_GREEDY) {
        turn_open(&searched.turn, position, moves);
        return turn_greedy(&searched.turn, moves);
    }
    if (!*known && game->record->status == STATUS_OK) {
        game->record->status = search_moves(player->network, position, moves, player->limits,
                                            game->job->control, &searched);
        game->record->nodes += searched.nodes;
        if (game->record->status == STATUS_OK)
            *known = (uint8_t)(turn_best(&searched.turn, moves) + 1);
    }
    return *known ? *known - 1 : PASS;
}

static bool all_would_pass(Game *game, Position position)
{
    for (int seat = 0; seat < position.players; seat++)
        if (game->seated[seat]->kind != PLAYER_ENGINE)
            return false;
    for (int roll = 0; roll < ROLLS; roll++)
        for (position.to_move = 0; position.to_move < position.players; position.to_move++)
            if (choose(game, &position, roll) != PASS)
                return false;
    return true;
}

/* What the judge expects of a roll, from a player of this kind. */
static Shares judge_roll(const Turn *turn, PlayerKind kind, int roll)
{
    MoveSet moves = turn->moves & dice_tables.rolls[roll].moves;
    if (kind != PLAYER_RANDOM)
        return turn->shares[(kind == PLAYER_GREEDY ? turn_greedy : turn_best)(turn, moves)];
    return turn_plain_mean(turn, moves);
}

static void add_luck(Game *game, const Position *position, int rolled)
{
    Turn turn;
    turn_open(&turn, position, position_moves(position));
    turn_estimate(&turn, game->job->series->judge);
    for (int roll = 0; roll < ROLLS; roll++) {
        Shares shares = judge_roll(&turn, game->seated[turn.mover]->kind, roll);
        double chance = (double)dice_tables.rolls[roll].throws / THROWS;
        shares_add(&game->record->luck, &shares, (roll == rolled) - chance);
    }
}

static void record_turn(GameRecord *record, int roll, int move)
{
    if (record->turn_count == record->capacity) {
        size_t capacity = record->capacity ? 2 * record->capacity : 64;
        uint8_t *turns = realloc(record->turns, 2 * capacity);
        if (!turns) {
            record->status = STATUS_OUT_OF_MEMORY;
            return;
        }
        record->turns = turns;
        record->capacity = capacity;
    }
    record->turns[2 * record->turn_count] = (uint8_t)roll;
    record->turns[2 * record->turn_count++ + 1] = (uint8_t)move;
}

static void play_game(void *context, size_t index, int worker)
{
    (void)worker;
    const Job *job = context;
    const Series *series = job->series;
    uint64_t number = job->first + index, players = series->start.players;
    Game game = {.job = job, .record = &job->records[index]};
    game.dice = random_stream(series->seed, number);
    game.choices = random_stream(random_next(&game.dice), number);
    uint64_t shift = series->rotate ? number % players : 0;
    for (uint64_t seat = 0; seat < players; seat++)
        game.seated[seat] = &series->players[(seat + shift) % players];

    Position position = series->start;
    for (uint64_t passes = 0; !position_finished(&position) && game.record->status == STATUS_OK;) {
        if (passes == PATIENT_ROUNDS * players && all_would_pass(&game, position))
            break;
        int roll = dice_throw(&game.dice), move = choose(&game, &position, roll);
        if (series->judge)
            add_luck(&game, &position, roll);
        record_turn(game.record, roll, move);
        position_play(&position, move);
        passes = move == PASS ? passes + 1 : 0;
        if (move != PASS)
            memset(game.known_moves, 0, sizeof game.known_moves);
    }
    game.record->end = position;
}

Status series_play(const Series *series, uint64_t first, size_t count, int threads,
                   Control *control, GameRecord *records)
{
    Job job = {series, first, control, records};
    if (!control_run(control, threads, count, play_game, &job))
        return STATUS_INTERRUPTED;
    for (size_t i = 0; i < count; i++)
        if (records[i].status != STATUS_OK)
            return records[i].status;
    return STATUS_OK;
}
