/* The scoring rules, applied one placement at a time. Inline, as the exact solver lives on them.
 *
 * For speed, tiles/exact counts the last cell and Take It Easy's last turns in its own way, and the
 * best board's model states the rules as constraints. Tests hold each copy to these. */
#ifndef LIMITX_TILES_SCORING_H
#define LIMITX_TILES_SCORING_H

#include "tiles/rules/position.h"

/* The ScrapYard counts the greatest of these. */
enum { ROUTE_LINES, ROUTE_SILVER, ROUTE_GOLD, ROUTES };

static inline int scrapyard_route(const Scrapyard *yard, int route)
{
    if (route == ROUTE_LINES)
        return yard->best_lines[0] + yard->best_lines[1] + yard->best_lines[2];
    int metal = route == ROUTE_GOLD ? GOLD : SILVER;
    int tiles_counted = metal == GOLD ? SCRAPYARD_GOLD_COUNTED : SCRAPYARD_SILVER_COUNTED;
    return bonus_half_value(metal) * (min(yard->bonus_tiles[metal][0], tiles_counted) +
                                      min(yard->bonus_tiles[metal][1], tiles_counted));
}

static inline bool scrapyard_is_safe(const Scrapyard *yard)
{
    for (int route = 0; route < ROUTES; route++)
        if (scrapyard_route(yard, route) >= SCRAPYARD_TARGET)
            return true;
    return false;
}

static inline void scrapyard_add_line(Scrapyard *yard, int points)
{
    for (int i = 0; i < SCRAPYARD_LINES_COUNTED; i++) {
        int held = yard->best_lines[i];
        yard->best_lines[i] = (uint8_t)max(held, points);
        points = min(held, points);
    }
}

static inline void score_bonus_tiles(const Rules *rules, Position *position, int line)
{
    Outlook *outlook = &position->outlook;
    for (int slot = 0; slot < MAX_BONUS_TILES; slot++) {
        if (!outlook->bonus[slot] ||
            !has(rules->line_cells[line], bonus_cell(outlook->bonus[slot])))
            continue;
        outlook->bonus[slot] += BONUS_LINE_STEP;
        int done = bonus_lines_done(outlook->bonus[slot]), metal = rules->slot_metal[slot];
        if (done < 2)
            continue;
        if (has(rules->scrapyard_lines, line))
            outlook->scrapyard.bonus_tiles[metal][done - 2]++;
        else
            position->bonus_points += (int16_t)bonus_half_value(metal);
    }
}

static inline void score_line(const Rules *rules, Position *position, int line, int rank)
{
    if (position->outlook.any_bonus)
        score_bonus_tiles(rules, position, line);
    if (!has(rules->scrapyard_lines, line)) {
        position->line_points += rules->line_points[line][rank];
        return;
    }
    scrapyard_add_line(&position->outlook.scrapyard, rules->line_points[line][rank]);
    if (scrapyard_is_safe(&position->outlook.scrapyard))
        position->penalty = 0;
}

static inline void score_ray(const Rules *rules, Position *position, int line)
{
    Outlook *outlook = &position->outlook;
    outlook->best_ray = rules->line_length[line];
    position->ray_points = (int16_t)(RAY_POINTS_PER_TILE * outlook->best_ray);
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        outlook->rays[symbol] &= rules->rays_longer_than[outlook->best_ray];
}

/* `tile` must be in the bag and `cell` empty. */
static inline void score_placement(const Rules *rules, Position *position, int tile, int cell)
{
    Outlook *outlook = &position->outlook;
    int symbol = rules->tile_symbol[tile];
    LineSet continued[RANKS] = {0};
    outlook->empty &= ~bit(cell);
    outlook->bag &= ~bit(tile);
    if (has(rules->bonus_tiles, tile))
        outlook->bonus[rules->bonus_slot[tile]] = (PlacedBonus)(cell + 1);
    outlook->rays[!symbol] &= ~rules->cell_lines[cell];

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int line = rules->cell_line[cell][direction], rank = tile_rank(tile, direction);
        if (rules->line_cells[line] & outlook->empty) {
            continued[rank] |= (LineSet)bit(line);
            continue;
        }
        if (has(outlook->open[rank], line))
            score_line(rules, position, line, rank);
        if (has(outlook->rays[symbol], line))
            score_ray(rules, position, line);
    }
    for (int rank = 0; rank < RANKS; rank++)
        outlook->open[rank] &= ~rules->cell_lines[cell] | continued[rank];
}

#endif
