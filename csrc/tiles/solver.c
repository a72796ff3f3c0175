#include "tiles/solver.h"

#include "tiles/scoring.h"

/* Below every Total: asks for the value itself, whatever it is. */
static const Total NO_FLOOR = -1;
/* Smaller positions are solved faster than they are looked up. */
enum { MIN_CACHED_CELLS = 2, MIN_POLLING_CELLS = 4 };

static Total larger(Total a, Total b) { return a > b ? a : b; }
static Total smaller(Total a, Total b) { return a < b ? a : b; }

void orders_init(Orders *orders, const Rules *rules)
{
    *orders = (Orders){.all = {1}};
    for (int supply = 0; supply <= MAX_TILES / SYMBOLS; supply++)
        orders->enough[0][0][supply] = 1;
    for (int cells = 1; cells <= SOLVER_MAX_CELLS; cells++) {
        int bag = cells + rules->spare_tiles;
        orders->all[cells] = bag * orders->all[cells - 1];
        for (int needed = 0; needed <= MAX_LINE_LENGTH; needed++)
            for (int supply = 0; supply <= min(bag, MAX_TILES / SYMBOLS); supply++)
                orders->enough[cells][needed][supply] =
                    supply * orders->enough[cells - 1][max(needed - 1, 0)][max(supply - 1, 0)] +
                    (bag - supply) * orders->enough[cells - 1][needed][supply];
    }
}

/* Also gives the bag that holds the lowest tiles of each class, which has the same future. */
static int classify(const Rules *rules, const Outlook *outlook, TileClass *classes, TileSet *standard_bag)
{
    TileSet alike[DIRECTIONS][RANKS];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        TileSet unwanted = 0;
        for (int rank = 0; rank < RANKS; rank++)
            if (!(outlook->open[rank] & rules->direction_lines[direction]))
                unwanted |= rules->rank_tiles[direction][rank];
        for (int rank = 0; rank < RANKS; rank++)
            alike[direction][rank] = unwanted & rules->rank_tiles[direction][rank] ? unwanted : rules->rank_tiles[direction][rank];
    }
    /* A bonus tile that has left the bag must not come back as the stand-in for a plain one. */
    Outlook full_bag = *outlook;
    full_bag.bag = rules->tiles;
    TileSet special = outlook_useful_bonus_tiles(rules, &full_bag, outlook->empty);
    bool symbols_matter = outlook_open_rays(outlook);

    int total = 0;
    *standard_bag = 0;
    for (TileSet rest = outlook->bag; rest;) {
        int tile = first(rest);
        TileSet members = has(special, tile) ? bit(tile) : ~special;
        for (int direction = 0; direction < DIRECTIONS; direction++)
            members &= alike[direction][tile_rank(tile, direction)];
        if (symbols_matter)
            members &= rules->symbol_tiles[rules->tile_symbol[tile]];
        int held = count(rest & members);
        classes[total++] = (TileClass){(uint8_t)tile, (uint8_t)held};
        rest &= ~members;
        TileSet others = members;
        while (held--)
            others &= others - 1;
        *standard_bag |= members & ~others;
    }
    return total;
}

int solver_classify(const Rules *rules, const Outlook *outlook, TileClass *classes)
{
    TileSet standard_bag;
    return classify(rules, outlook, classes, &standard_bag);
}

Total solver_last_cell(const Rules *rules, const Position *position)
{
    const Outlook *outlook = &position->outlook;
    int cell = first(outlook->empty), total = 0;
    /* Tiles that continue the same lines and rays earn the same, bonus tiles apart. */
    TileSet continuing[DIRECTIONS + 1] = {0};
    for (int rank = 0; rank < RANKS; rank++)
        FOR_EACH (line, outlook->open[rank]) {
            int direction = rules->line_direction[line];
            continuing[direction] = outlook->bag & rules->rank_tiles[direction][rank];
            total += rules->line_points[line][rank] * count(continuing[direction]);
        }
    TileSet two_lines = (continuing[0] & continuing[1]) | (continuing[2] & (continuing[0] | continuing[1]));
    TileSet special = two_lines & rules->bonus_tiles;
    if (!special && !outlook->any_bonus && !outlook_open_rays(outlook) && !has(rules->scrapyard_cells, cell))
        return total;

    TileSet rest = continuing[0] | continuing[1] | continuing[2];
    if (outlook_open_rays(outlook)) {
        continuing[DIRECTIONS] = rules->symbol_tiles[SUN];
        rest = outlook->bag;
    }
    for (total = 0; rest;) {
        int tile = first(rest);
        TileSet alike = rest & (has(special, tile) ? bit(tile) : ~special);
        for (int i = 0; i <= DIRECTIONS; i++)
            alike &= has(continuing[i], tile) ? continuing[i] : ~continuing[i];
        Position end = *position;
        score_placement(rules, &end, tile, cell);
        total += count(alike) * (position_banked(&end) - position_banked(position));
        rest &= ~alike;
    }
    return total;
}

/* What the bonus tiles could add at most, given the orders in which each line can complete. */
static Total bonus_ceiling(const Solver *solver, const Outlook *outlook, int cells, const Total *completing)
{
    const Rules *rules = solver->rules;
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
        total += bonus_half_value(rules->slot_metal[slot]) * (bonus_lines_done(bonus) ? sum : sum - likeliest);
    }
    FOR_EACH (tile, outlook_useful_bonus_tiles(rules, outlook, outlook->empty & ~rules->scrapyard_cells)) {
        int most_lines = 0;
        FOR_EACH (cell, outlook->empty)
            most_lines = max(most_lines, count((uint64_t)outlook_lines_kept(rules, outlook, tile, cell)));
        total += bonus_half_value(rules->slot_metal[rules->bonus_slot[tile]]) * (most_lines - 1) *
                 solver->orders->enough[cells][1][1];
    }
    return total;
}

/* No less than the position's Total: every line completes whenever enough of its tiles come. */
static Total ceiling(const Solver *solver, const Outlook *outlook, int cells)
{
    const Rules *rules = solver->rules;
    const Orders *orders = solver->orders;
    Total total = 0, scrapyard = 0, completing[MAX_LINES];
    FOR_EACH (line, outlook_open_lines(outlook))
        completing[line] = 0;
    for (int rank = RANKS - 1; rank >= 0; rank--)
        FOR_EACH (line, outlook->open[rank]) {
            int supply = count(outlook->bag & rules->rank_tiles[rules->line_direction[line]][rank]);
            Total share = smaller(orders->enough[cells][outlook_needed(rules, outlook, line)][supply],
                                  orders->all[cells] - completing[line]);
            completing[line] += share;
            if (has(rules->scrapyard_lines, line))
                scrapyard += share;
            else
                total += share * rules->line_points[line][rank];
        }
    if (!rules->bonus_tiles && !rules->scrapyard_cells && !outlook_open_rays(outlook))
        return total;

    Total rays = 0;
    int best_ray_gain = 0;
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        FOR_EACH (line, outlook->rays[symbol]) {
            int gain = RAY_POINTS_PER_TILE * (rules->line_length[line] - outlook->best_ray);
            int supply = count(outlook->bag & rules->symbol_tiles[symbol]);
            rays += gain * orders->enough[cells][outlook_needed(rules, outlook, line)][supply];
            best_ray_gain = max(best_ray_gain, gain);
        }
    return total + smaller(rays, best_ray_gain * orders->all[cells]) +
           SCRAPYARD_PENALTY * smaller(scrapyard, orders->all[cells]) +
           bonus_ceiling(solver, outlook, cells, completing);
}

typedef struct {
    Total ceiling; /* with what the placement earns; the value itself when one cell is left after it */
    uint8_t cell;
} Placement;

/* The placements of one tile that could be best, by falling ceiling. */
typedef struct {
    Placement placements[SOLVER_MAX_CELLS];
    int count;
} Choice;

static void list_placements(Solver *solver, const Position *position, CellSet active, int tile, Choice *choice)
{
    const Rules *rules = solver->rules;
    const Outlook *outlook = &position->outlook;
    int cells_after = count(outlook->empty) - 1;
    CellSet spare = outlook->empty & ~active;
    choice->count = 0;
    FOR_EACH (cell, active | (spare & -spare)) {
        /* Where a tile continues nothing, a spare cell takes it at no cost. */
        if (spare && has(active, cell) && !outlook_lines_kept(rules, outlook, tile, cell) &&
            !(outlook->rays[rules->tile_symbol[tile]] & rules->cell_lines[cell]))
            continue;
        Position next;
        position_play(rules, position, tile, cell, &next);
        solver->nodes++;
        Total value = (position_banked(&next) - position_banked(position)) * solver->orders->all[cells_after];
        if (cells_after)
            value += cells_after == 1 ? solver_last_cell(rules, &next) : ceiling(solver, &next.outlook, cells_after);
        int slot = choice->count++;
        for (; slot > 0 && choice->placements[slot - 1].ceiling < value; slot--)
            choice->placements[slot] = choice->placements[slot - 1];
        choice->placements[slot] = (Placement){value, (uint8_t)cell};
    }
}

/* This and choose() return the true Total when it exceeds `floor`; otherwise they may return
 * anything from the true Total up to `floor`. */
static Total expect(Solver *solver, const Position *position, Total floor);

static Total choose(Solver *solver, const Position *position, int tile, const Choice *choice, Total floor)
{
    int cells_after = count(position->outlook.empty) - 1;
    if (cells_after <= 1)
        return choice->placements[0].ceiling;
    Total best = NO_FLOOR;
    for (int i = 0; i < choice->count; i++) {
        const Placement *placement = &choice->placements[i];
        Total to_beat = larger(best, floor);
        if (placement->ceiling <= to_beat)
            return larger(best, placement->ceiling);
        Position next;
        position_play(solver->rules, position, tile, placement->cell, &next);
        Total earned = (position_banked(&next) - position_banked(position)) * solver->orders->all[cells_after];
        best = larger(best, earned + expect(solver, &next, to_beat - earned));
    }
    return best;
}

/* Starts from the ceilings, and replaces them one tile at a time while the floor is within reach. */
static Total sum_over_tiles(Solver *solver, const Position *position, CellSet active, const TileClass *classes,
                            int class_count, Total floor)
{
    Choice choices[SOLVER_MAX_BAG];
    Total total = 0;
    for (int i = 0; i < class_count; i++) {
        list_placements(solver, position, active, classes[i].tile, &choices[i]);
        total += classes[i].count * choices[i].placements[0].ceiling;
    }
    if (count(position->outlook.empty) == 2)
        return total;
    for (int i = 0; i < class_count && total > floor && !solver->stopped; i++) {
        total -= classes[i].count * choices[i].placements[0].ceiling;
        Total tile_floor = floor < total ? NO_FLOOR : (floor - total) / classes[i].count;
        total += classes[i].count * choose(solver, position, classes[i].tile, &choices[i], tile_floor);
    }
    return total;
}

static Total expect(Solver *solver, const Position *position, Total floor)
{
    const Rules *rules = solver->rules;
    int cells = count(position->outlook.empty);
    if (cells >= MIN_POLLING_CELLS && control_should_stop(solver->control))
        solver->stopped = true;
    CellSet active = outlook_active_cells(rules, &position->outlook);
    if (!active || solver->stopped)
        return 0;

    /* Which cells are spare does not matter, and the size of the bag tells how many there are. */
    TileClass classes[SOLVER_MAX_BAG];
    Outlook key = position->outlook;
    key.empty = active;
    int class_count = classify(rules, &position->outlook, classes, &key.bag);

    /* Cached: twice the Total, plus one if it is the true one rather than a ceiling. */
    uint64_t cached;
    if (cells >= MIN_CACHED_CELLS && cache_find(solver->cache, &key, &cached) &&
        (cached % 2 || (Total)(cached / 2) <= floor))
        return (Total)(cached / 2);
    Total total = sum_over_tiles(solver, position, active, classes, class_count, floor);
    if (cells >= MIN_CACHED_CELLS && !solver->stopped)
        cache_store(solver->cache, &key, 2 * (uint64_t)total + (total > floor || cells == 2));
    return total;
}

Total solver_best_placement(Solver *solver, const Position *position, int tile)
{
    Choice choice;
    list_placements(solver, position, outlook_active_cells(solver->rules, &position->outlook), tile, &choice);
    return choose(solver, position, tile, &choice, NO_FLOOR);
}
