#include "tiles/best/plan.h"

#include <string.h>

#include "tiles/rules/scoring.h"

void plan_init(Plan *plan)
{
    *plan = (Plan){.ray_line = {NO_RAY, NO_RAY}};
    memset(plan->line_rank, UNPLANNED, sizeof plan->line_rank);
}

/* Plans two or three lines through a cell for a bonus tile: one alone would earn it nothing. */
static void plan_for_bonus(const Rules *rules, int tile, Random *random, Plan *plan)
{
    int cell = random_below(random, rules->cell_count);
    int left_alone = random_below(random, DIRECTIONS + 1);
    plan->bonus_start[rules->bonus_slot[tile]] = (uint8_t)cell;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (direction != left_alone)
            plan->line_rank[rules->cell_line[cell][direction]] =
                (uint8_t)tile_rank(tile, direction);
}

void plan_change(const Rules *rules, TileSet tiles, Random *random, Plan *plan)
{
    /* Each kind of change takes the percentiles from the one before up to its own. */
    enum { RAY = 8, BONUS_LINES = 14, BONUS_CELL = 20, SWAP = 60 };
    int kind = random_below(random, 100), line = random_below(random, rules->line_count);
    TileSet bonus_tiles = tiles & rules->bonus_tiles;
    if (kind < RAY && rules->rays_longer_than[0]) {
        int symbol = random_below(random, SYMBOLS);
        plan->ray_line[symbol] = (uint8_t)(has(rules->rays_longer_than[0], line) ? line : NO_RAY);
        if (!rules->rays_by_symbol)
            plan->ray_line[!symbol] = NO_RAY;
    } else if (kind < BONUS_LINES && bonus_tiles) {
        plan_for_bonus(rules, random_member(random, bonus_tiles), random, plan);
    } else if (kind < BONUS_CELL && bonus_tiles) {
        int slot = rules->bonus_slot[random_member(random, bonus_tiles)];
        plan->bonus_start[slot] = (uint8_t)random_below(random, rules->cell_count);
    } else if (kind < SWAP) {
        int other =
            random_member(random, rules->direction_lines[rules->line_direction[line]] & ~bit(line));
        uint8_t rank = plan->line_rank[line];
        plan->line_rank[line] = plan->line_rank[other];
        plan->line_rank[other] = rank;
    } else {
        plan->line_rank[line] =
            (uint8_t)((plan->line_rank[line] + 1 + random_below(random, RANKS)) % (RANKS + 1));
    }
}

/* The first of `cells` from `start` on, or else the first of all. */
static int next_cell(CellSet cells, int start)
{
    CellSet later = cells >> start << start;
    return first(later ? later : cells);
}

/* `planned` holds the cells of each direction's lines, by their rank. Gives the main board's bonus.
 */
static int place_bonus_tiles(const Rules *rules, TileSet tiles, const Plan *plan,
                             CellSet planned[DIRECTIONS][RANKS + 1], Reserved *reserved,
                             Scrapyard *yard)
{
    int points = 0;
    for (int metal = GOLD; metal >= SILVER; metal--)
        FOR_EACH (tile, tiles & rules->metal_tiles[metal]) {
            int start = plan->bonus_start[rules->bonus_slot[tile]];
            bool in_scrapyard = has(rules->scrapyard_cells, start);
            CellSet fitting = ~reserved->cells &
                              (in_scrapyard ? rules->scrapyard_cells : ~rules->scrapyard_cells);
            int other_ray = plan->ray_line[!rules->tile_symbol[tile]];
            if (other_ray != NO_RAY)
                fitting &= ~rules->line_cells[other_ray];
            CellSet on_one = 0, on_two = 0, on_three = 0;
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                CellSet agreeing = planned[direction][tile_rank(tile, direction)];
                fitting &= agreeing | planned[direction][UNPLANNED];
                on_three |= on_two & agreeing;
                on_two |= on_one & agreeing;
                on_one |= agreeing;
            }
            if (!(fitting & on_two))
                continue;
            bool in_full = fitting & on_three;
            int cell = next_cell(fitting & (in_full ? on_three : on_two), start);
            reserved->cells |= bit(cell);
            reserved->tile[cell] = (uint8_t)tile;
            if (in_scrapyard) {
                yard->bonus_tiles[metal][0]++;
                yard->bonus_tiles[metal][1] += in_full;
            } else {
                points += bonus_half_value(metal) * (1 + in_full);
            }
        }
    return points;
}

static int scrapyard_promise(const Rules *rules, const Scrapyard *yard)
{
    return scrapyard_is_safe(rules, yard) ? 0
                                          : scrapyard_points(rules, yard) / 2 - SCRAPYARD_PENALTY;
}

int plan_promise(const Rules *rules, TileSet tiles, const Plan *plan, Reserved *reserved)
{
    CellSet planned[DIRECTIONS][RANKS + 1] = {{0}};
    Scrapyard yard = {{0}, {{0}}};
    int points = 0;
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        if (plan->ray_line[symbol] != NO_RAY)
            points += RAY_POINTS_PER_TILE * rules->line_length[plan->ray_line[symbol]];
    for (int line = 0; line < rules->line_count; line++) {
        int rank = plan->line_rank[line];
        planned[rules->line_direction[line]][rank] |= rules->line_cells[line];
        if (rank != UNPLANNED && has(rules->scrapyard_lines, line))
            scrapyard_add_line(&yard, rules->line_points[line][rank]);
        else if (rank != UNPLANNED)
            points += rules->line_points[line][rank];
    }
    reserved->cells = 0;
    points += place_bonus_tiles(rules, tiles, plan, planned, reserved, &yard);
    return rules->scrapyard_cells ? points + scrapyard_promise(rules, &yard) : points;
}

void plan_candidates(const Rules *rules, TileSet tiles, const Plan *plan, const Reserved *reserved,
                     TileSet *candidates)
{
    TileSet for_line[MAX_LINES];
    for (int line = 0; line < rules->line_count; line++) {
        int rank = plan->line_rank[line];
        for_line[line] = rank == UNPLANNED
                             ? tiles
                             : tiles & rules->rank_tiles[rules->line_direction[line]][rank];
    }
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        if (plan->ray_line[symbol] != NO_RAY)
            for_line[plan->ray_line[symbol]] &= rules->symbol_tiles[symbol];
    for (int cell = 0; cell < rules->cell_count; cell++) {
        const uint8_t *lines = rules->cell_line[cell];
        candidates[cell] = for_line[lines[0]] & for_line[lines[1]] & for_line[lines[2]];
    }
    FOR_EACH (cell, reserved->cells)
        candidates[cell] = bit(reserved->tile[cell]);
}
