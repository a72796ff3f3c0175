#include "tiles/table/bounds.h"

#include "tiles/exact/exact.h"
#include "tiles/rules/play.h"

Result bounds_result(const Rules *rules, const DrawOrders *wishes, const Table *table,
                     const Position *board)
{
    int lowest_bar = table->target, highest_bar = table->target - 1;
    for (int seat = 1; seat < table->seats; seat++) {
        lowest_bar = max(lowest_bar, position_banked(&table->boards[seat]));
        highest_bar = max(highest_bar, bounds_highest(rules, wishes, &table->boards[seat]));
    }
    return position_banked(board) > highest_bar                ? WON
           : bounds_highest(rules, wishes, board) < lowest_bar ? LOST
                                                               : OPEN;
}

/* The one where most lines are at stake, as a wrong tile shows soonest there. */
static int busiest_cell(const Rules *rules, const Outlook *outlook, CellSet active)
{
    int busiest = first(active);
    LineSet open = outlook_open_lines(outlook);
    FOR_EACH (cell, active)
        if (count(open & rules->cell_lines[cell]) > count(open & rules->cell_lines[busiest]))
            busiest = cell;
    return busiest;
}

Result bounds_reach(const Rules *rules, const DrawOrders *wishes, const Position *board, int score,
                    int *steps)
{
    CellSet active = outlook_active_cells(rules, &board->outlook);
    if (position_banked(board) >= score || !active)
        return position_banked(board) >= score ? WON : LOST;
    if (*steps <= 0)
        return OPEN;
    /* The order of the draws is free, so the cells can be filled in any. */
    int cell = busiest_cell(rules, &board->outlook, active), ceilings[MAX_TILES];
    TileClass classes[MAX_TILES];
    Position next;
    uint64_t hopeful = 0;
    for (int i = exact_classify(rules, &board->outlook, classes); i--; --*steps) {
        position_play_quickly(rules, board, classes[i].tile, cell, &next);
        ceilings[i] = bounds_highest(rules, wishes, &next);
        hopeful |= ceilings[i] >= score ? bit(i) : 0;
    }
    Result result = LOST;
    while (hopeful && result == LOST) {
        int best = first(hopeful);
        FOR_EACH (i, hopeful)
            best = ceilings[i] > ceilings[best] ? i : best;
        hopeful &= ~bit(best);
        position_play_quickly(rules, board, classes[best].tile, cell, &next);
        result = bounds_reach(rules, wishes, &next, score, steps);
    }
    return result;
}
