#include "tiles/table/horizon.h"

#include "tiles/rules/play.h"
#include "tiles/table/bounds.h"
#include "tiles/table/playouts.h"

typedef struct {
    Total for_mean, for_aim;
} Parts;

static void add_tile(const Rules *rules, const Position *board, int tile, const Bars *bars,
                     Parts *parts)
{
    Total best_score = INT64_MIN, for_mean = 0, for_aim = 0;
    FOR_EACH (cell, outlook_distinct_cells(rules, &board->outlook)) {
        Position next;
        LastDraws draws;
        position_play_quickly(rules, board, tile, cell, &next);
        last_draws_init(&draws, rules, &next);
        Total score = last_draws_score(&draws), share = last_draws_share(&draws, bars);
        for_aim = larger(for_aim, share);
        if (score > best_score) {
            best_score = score;
            for_mean = share ? last_draws_share_for_mean(&draws, bars) : 0;
        }
    }
    parts->for_mean += for_mean;
    parts->for_aim += for_aim;
}

void horizon_count(Solver *solver, const DrawOrders *wishes, const Table *table,
                   const Position *boards, int board_count, Shares *shares)
{
    const Rules *rules = solver->rules;
    Total whole = WHOLE_WIN * solver->orders->all[HORIZON_CELLS];
    Parts parts[MAX_CELLS];
    uint64_t open = 0;
    for (int i = 0; i < board_count; i++) {
        Result result = bounds_result(rules, wishes, table, &boards[i]);
        parts[i] = result == WON ? (Parts){whole, whole} : (Parts){0, 0};
        open |= result == OPEN ? bit(i) : 0;
    }
    FOR_EACH (tile, open ? boards->outlook.bag : 0) {
        Table next = *table;
        Bars bars[LAST_TILES];
        position_play_quickly(rules, boards, tile, first(boards->outlook.empty), next.boards);
        for (int seat = 1; seat < table->seats; seat++)
            next.boards[seat] = futures_play_for_mean(solver, &table->boards[seat], tile);
        last_draws_set_bars(rules, &next, bars);
        FOR_EACH (i, open)
            add_tile(rules, &boards[i], tile, bars, &parts[i]);
    }
    for (int i = 0; i < board_count; i++)
        shares[i] = (Shares){(float)((double)parts[i].for_mean / (double)whole),
                             (float)((double)parts[i].for_aim / (double)whole)};
}
