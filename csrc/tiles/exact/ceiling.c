#include "tiles/exact/ceiling.h"

#include "tiles/rules/play.h"

/* What the bonus tiles could add at most, given the orders in which each line can complete. */
static Total bonus_ceiling(const Rules *rules, const DrawOrders *orders, const Outlook *outlook,
                           int cells, const Total *completing)
{
    LineSet open = outlook_open_lines(outlook) & ~rules->scrapyard_lines;
    Total total = 0;
    for (int slot = 0; outlook->any_bonus && slot < MAX_BONUS_TILES; slot++) {
        PlacedBonus bonus = outlook->bonus[slot];
        if (!bonus)
            continue;
        Total sum = 0, likeliest = 0;
        FOR_EACH (line, open & rules->cell_lines[bonus_cell(bonus)]) {
            sum += completing[line];
            likeliest = larger(likeliest, completing[line]);
        }
        /* Its first complete line earns nothing. */
        total += bonus_half_value(rules->slot_metal[slot]) *
                 (bonus_lines_done(bonus) ? sum : sum - likeliest);
    }
    FOR_EACH (tile, outlook_useful_bonus_tiles(rules, outlook,
                                               outlook->empty & ~rules->scrapyard_cells)) {
        int most_lines = 0;
        FOR_EACH (cell, outlook->empty)
            most_lines =
                max(most_lines, count((uint64_t)outlook_lines_kept(rules, outlook, tile, cell)));
        total += bonus_half_value(rules->slot_metal[rules->bonus_slot[tile]]) * (most_lines - 1) *
                 orders->enough[cells][1][1];
    }
    return total;
}

static Total ray_ceiling(const Rules *rules, const DrawOrders *orders, const Outlook *outlook,
                         int cells)
{
    Total sums[SYMBOLS] = {0}, most[SYMBOLS] = {0};
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        FOR_EACH (line, outlook->rays[symbol]) {
            int gain = RAY_POINTS_PER_TILE *
                       (rules->line_length[line] - outlook_best_ray(outlook, symbol));
            int supply = count(outlook->bag & rules->symbol_tiles[symbol]);
            sums[symbol] +=
                gain * orders->enough[cells][outlook_needed(rules, outlook, line)][supply];
            most[symbol] = larger(most[symbol], gain * orders->all[cells]);
        }
    if (rules->rays_by_symbol)
        return smaller(sums[SUN], most[SUN]) + smaller(sums[MOON], most[MOON]);
    return smaller(sums[SUN] + sums[MOON], larger(most[SUN], most[MOON]));
}

Total ceiling_of(const Rules *rules, const DrawOrders *orders, const Outlook *outlook, int cells)
{
    Total total = 0, scrapyard = 0, completing[MAX_LINES];
    FOR_EACH (line, outlook_open_lines(outlook))
        completing[line] = 0;
    for (int rank = RANKS - 1; rank >= 0; rank--)
        FOR_EACH (line, outlook->open[rank]) {
            int supply = count(outlook->bag & rules->rank_tiles[rules->line_direction[line]][rank]);
            Total share =
                smaller(orders->enough[cells][outlook_needed(rules, outlook, line)][supply],
                        orders->all[cells] - completing[line]);
            completing[line] += share;
            if (has(rules->scrapyard_lines, line))
                scrapyard += share;
            else
                total += share * rules->line_points[line][rank];
        }
    return total + ray_ceiling(rules, orders, outlook, cells) +
           SCRAPYARD_PENALTY * smaller(scrapyard, orders->all[cells]) +
           bonus_ceiling(rules, orders, outlook, cells, completing);
}

int ceiling_of_lines_for_a_tile(const Rules *rules)
{
    int total = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int best = 0;
        FOR_EACH (line, rules->direction_lines[direction])
            for (int rank = 0; rank < RANKS; rank++)
                best = max(best, rules->line_points[line][rank]);
        total += best;
    }
    return total;
}
