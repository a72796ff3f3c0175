/* The scoring rules, applied one placement at a time. Inline, as the exact solver lives on them.
 *
 * For speed, tiles/exact counts the last cell and Take It Easy's last turns in its own way, and the
 * best board's model states the rules as constraints. Tests hold each copy to these. */
#ifndef LIMITX_TILES_SCORING_H
#define LIMITX_TILES_SCORING_H

#include "tiles/rules/position.h"

/* The ScrapYard counts the greatest of these, or else their sum. */
enum { ROUTE_LINES, ROUTE_SILVER, ROUTE_GOLD, ROUTES };

static inline int scrapyard_route(const Rules *rules, const Scrapyard *yard, int route)
{
    if (route == ROUTE_LINES)
        return yard->best_lines[0] + yard->best_lines[1] + yard->best_lines[2];
    int metal = route == ROUTE_GOLD ? GOLD : SILVER;
    int tiles_counted = rules->scrapyard_adds_up ? MAX_BONUS_TILES
                        : metal == GOLD          ? SCRAPYARD_GOLD_COUNTED
                                                 : SCRAPYARD_SILVER_COUNTED;
    return bonus_half_value(metal) * (min(yard->bonus_tiles[metal][0], tiles_counted) +
                                      min(yard->bonus_tiles[metal][1], tiles_counted));
}

static inline int scrapyard_points(const Rules *rules, const Scrapyard *yard)
{
    int lines = scrapyard_route(rules, yard, ROUTE_LINES);
    int silver = scrapyard_route(rules, yard, ROUTE_SILVER);
    int gold = scrapyard_route(rules, yard, ROUTE_GOLD);
    return rules->scrapyard_adds_up ? lines + silver + gold : max(lines, max(silver, gold));
}

/* The points to which a further line would be added. */
static inline int scrapyard_with_lines(const Rules *rules, const Scrapyard *yard)
{
    return rules->scrapyard_adds_up ? scrapyard_points(rules, yard)
                                    : scrapyard_route(rules, yard, ROUTE_LINES);
}

static inline bool scrapyard_is_safe(const Rules *rules, const Scrapyard *yard)
{
    return scrapyard_points(rules, yard) >= SCRAPYARD_TARGET;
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
    if (scrapyard_is_safe(rules, &position->outlook.scrapyard))
        position->penalty = 0;
}

static inline void score_ray(const Rules *rules, Position *position, int line, int symbol)
{
    Outlook *outlook = &position->outlook;
    int gain = rules->line_length[line] - outlook_best_ray(outlook, symbol);
    position->ray_points += (int16_t)(RAY_POINTS_PER_TILE * gain);
    outlook->best_rays += (uint8_t)(gain * ray_rivals(rules, symbol));
    LineSet longer = rules->rays_longer_than[rules->line_length[line]];
    outlook->rays[symbol] &= longer;
    if (!rules->rays_by_symbol)
        outlook->rays[!symbol] &= longer;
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
            score_ray(rules, position, line, symbol);
    }
    for (int rank = 0; rank < RANKS; rank++)
        outlook->open[rank] &= ~rules->cell_lines[cell] | continued[rank];
}

#endif
