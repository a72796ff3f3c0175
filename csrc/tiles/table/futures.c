#include "tiles/table/futures.h"

#include <stdlib.h>

#include "tiles/rules/play.h"

enum { BUCKETS = 1 << 13 };

static Total score_total(Solver *solver, const Position *board)
{
    int cells = count(board->outlook.empty);
    if (cells > LAST_CELLS)
        return position_banked(board) * solver->orders->all[cells] + exact_total(solver, board);
    LastDraws draws;
    last_draws_init(&draws, solver->rules, board);
    return last_draws_score(&draws);
}

Position futures_play_for_mean(Solver *solver, const Position *board, int tile)
{
    CellSet cells = outlook_distinct_cells(solver->rules, &board->outlook);
    Position best = *board, next;
    Total highest = INT64_MIN;
    FOR_EACH (cell, cells) {
        position_play_quickly(solver->rules, board, tile, cell, &next);
        Total total = count(cells) > 1 ? score_total(solver, &next) : 0;
        if (total > highest) {
            highest = total;
            best = next;
        }
    }
    return best;
}

static Future **bucket_of(const Futures *futures, const Table *table)
{
    size_t slot = outlook_slot(&(Outlook){.bag = table->boards[0].outlook.bag}, BUCKETS);
    for (int seat = 1; seat < table->seats; seat++)
        slot = 3 * slot + outlook_slot(&table->boards[seat].outlook, BUCKETS);
    return &futures->buckets[slot % BUCKETS];
}

static void widen(Future *future, int lowest, int highest)
{
    future->lowest_bar = min(future->lowest_bar, lowest);
    future->highest_bar = max(future->highest_bar, highest);
}

static void set_bars(Future *future, const Rules *rules, const Table *table, int rows)
{
    last_draws_set_bars(rules, table, future->bars);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < LAST_TILES; column++) {
            int bar = future->bars[row].score[column];
            widen(future, bar, bar == INT16_MAX ? NO_TARGET : bar);
        }
}

/* Of the player's board only the bag and the number of empty cells count. NULL on failure. */
static Future *foresee(Futures *futures, Solver *solver, const Table *table)
{
    const Outlook *outlook = &table->boards[0].outlook;
    size_t rival_bytes = (size_t)(table->seats - 1) * sizeof(Position);
    Future **bucket = bucket_of(futures, table);
    for (Future *known = *bucket; known; known = known->next_in_bucket)
        if (known->bag == outlook->bag && !memcmp(known->rivals, table->boards + 1, rival_bytes))
            return known;

    int rows = count(outlook->empty) > LAST_CELLS ? 0 : last_draws_rows(outlook);
    Future *future = malloc(sizeof(Future) + (size_t)rows * sizeof(Bars));
    if (!future)
        return NULL;
    *future = (Future){.next_in_bucket = *bucket,
                       .bag = outlook->bag,
                       .number = ++futures->count,
                       .lowest_bar = INT16_MAX,
                       .highest_bar = NO_TARGET};
    memcpy(future->rivals, table->boards + 1, rival_bytes);
    *bucket = future;
    if (rows) {
        set_bars(future, solver->rules, table, rows);
        return future;
    }
    Table next = *table;
    next.boards[0].outlook.empty &= outlook->empty - 1;
    Future **after = future->after;
    FOR_EACH (tile, outlook->bag) {
        next.boards[0].outlook.bag = outlook->bag & ~bit(tile);
        for (int seat = 1; seat < table->seats; seat++)
            next.boards[seat] = futures_play_for_mean(solver, &table->boards[seat], tile);
        if (!(*after = foresee(futures, solver, &next)))
            return NULL;
        widen(future, (*after)->lowest_bar, (*after)->highest_bar);
        after++;
    }
    solver->stopped = control_should_stop(solver->control);
    return solver->stopped ? NULL : future;
}

bool futures_init(Futures *futures, Solver *solver, const Table *table)
{
    *futures = (Futures){.buckets = calloc(BUCKETS, sizeof(Future *))};
    return futures->buckets && (futures->root = foresee(futures, solver, table));
}

void futures_free(Futures *futures)
{
    for (int bucket = 0; futures->buckets && bucket < BUCKETS; bucket++)
        for (Future *future = futures->buckets[bucket], *next; future; future = next) {
            next = future->next_in_bucket;
            free(future);
        }
    free(futures->buckets);
}
