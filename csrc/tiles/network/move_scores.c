#include "tiles/network/move_scores.h"

int move_score_terms(const Rules *rules, const Outlook *outlook, const MoveScores *scores, int tile,
                     int cell, int *terms)
{
    int kept = outlook_lines_kept(rules, outlook, tile, cell), kept_count = count((uint64_t)kept);
    int symbol = rules->tile_symbol[tile], metal = rules->slot_metal[rules->bonus_slot[tile]];
    bool is_bonus = has(rules->bonus_tiles, tile);
    int cell_row = MOVE_OUTPUTS * count(scores->cells & (bit(cell) - 1)), total = 0;
    terms[total++] = cell_row + CELL_LINES_KEPT + kept;
    terms[total++] = cell_row + CELL_SYMBOL + symbol;
    if (is_bonus)
        terms[total++] = cell_row + CELL_BONUS + metal * (DIRECTIONS + 1) + kept_count;

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int line = rules->cell_line[cell][direction], rank = tile_rank(tile, direction);
        int line_row =
            MOVE_OUTPUTS * (scores->first_line_node + count(scores->lines & (bit(line) - 1)));
        bool continued = has((uint64_t)kept, direction);
        terms[total++] = cell_row + CELL_NUMBER + direction * RANKS + rank;
        if (has(outlook_open_lines(outlook), line))
            terms[total++] = line_row + (continued ? LINE_KEPT + rank : LINE_BROKEN);
        if (is_bonus && continued && kept_count >= 2)
            terms[total++] = line_row + LINE_BONUS + metal;
        if (has(outlook_open_rays(outlook), line))
            terms[total++] = line_row + LINE_RAY + has(outlook->rays[symbol], line);
    }
    return total;
}

void move_scores_for_tile(const Rules *rules, const Outlook *outlook, const MoveScores *scores,
                          int tile, float *by_cell)
{
    FOR_EACH (cell, scores->cells) {
        int terms[MAX_SCORE_TERMS];
        int term_count = move_score_terms(rules, outlook, scores, tile, cell, terms);
        float sum = 0;
        for (int i = 0; i < term_count; i++)
            sum += scores->outputs[terms[i]];
        *by_cell++ = sum;
    }
}
