#include "tiles/lines_only.h"

bool lines_only_list(const Rules *rules, const Outlook *outlook, Prospects *prospects)
{
    if (outlook->any_bonus || outlook_open_rays(outlook) ||
        (outlook_open_lines(outlook) & rules->scrapyard_lines) ||
        outlook_useful_bonus_tiles(rules, outlook, outlook->empty))
        return false;
    int total = 0;
    for (int rank = 0; rank < RANKS; rank++)
        FOR_EACH (line, outlook->open[rank])
            prospects->items[total++] =
                (Prospect){rules->line_cells[line] & outlook->empty,
                           rules->rank_tiles[rules->line_direction[line]][rank] & outlook->bag,
                           rules->line_points[line][rank]};
    prospects->count = total;
    return true;
}

void lines_only_ceilings(const Orders *orders, const Outlook *outlook, const Prospects *prospects,
                         int tile, Total *ceilings)
{
    int cells_after = count(outlook->empty) - 1;
    Total untouched = 0;
    FOR_EACH (cell, outlook->empty)
        ceilings[cell] = 0;
    for (const Prospect *line = prospects->items; line < prospects->items + prospects->count;
         line++) {
        int needed = count(line->cells), supply = count(line->tiles & ~bit(tile));
        Total elsewhere = line->points * orders->enough[cells_after][needed][supply];
        Total on_line =
            has(line->tiles, tile) * line->points * orders->enough[cells_after][needed - 1][supply];
        untouched += elsewhere;
        FOR_EACH (cell, line->cells)
            ceilings[cell] += on_line - elsewhere;
    }
    FOR_EACH (cell, outlook->empty)
        ceilings[cell] += untouched;
}
