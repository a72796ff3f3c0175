#include "tiles/solver.h"

#include "tiles/ceiling.h"
#include "tiles/last_four.h"
#include "tiles/lines_only.h"
#include "tiles/scoring.h"

/* Below every Total: asks for the value itself, whatever it is. */
static const Total NO_FLOOR = -1;
/* Smaller positions are over in microseconds. */
enum { MIN_POLLING_CELLS = 4 };

/* Also gives the bag that holds the lowest tiles of each class, which has the same future. */
static int classify(const Rules *rules, const Outlook *outlook, TileClass *classes,
                    TileSet *standard_bag)
{
    TileSet alike[DIRECTIONS][RANKS];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        TileSet unwanted = 0;
        for (int rank = 0; rank < RANKS; rank++)
            if (!(outlook->open[rank] & rules->direction_lines[direction]))
                unwanted |= rules->rank_tiles[direction][rank];
        for (int rank = 0; rank < RANKS; rank++)
            alike[direction][rank] = unwanted & rules->rank_tiles[direction][rank]
                                         ? unwanted
                                         : rules->rank_tiles[direction][rank];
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
    TileSet two_lines =
        (continuing[0] & continuing[1]) | (continuing[2] & (continuing[0] | continuing[1]));
    TileSet special = two_lines & rules->bonus_tiles;
    if (!special && !outlook->any_bonus && !outlook_open_rays(outlook) &&
        !has(rules->scrapyard_cells, cell))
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

/* A position about to be searched. */
typedef struct {
    const Position *position;
    int cells;
    CellSet active;
    bool lines_only;
    Prospects prospects; /* when lines_only */
    LastFour last;       /* when lines_only, with that many cells */
} Node;

typedef struct {
    Total ceiling; /* with what the placement earns; the Total itself when it leaves one cell or
                      none */
    uint8_t cell;
} Placement;

/* The placements of one tile that could be best, by falling ceiling. */
typedef struct {
    Placement placements[SOLVER_MAX_CELLS];
    int count;
} Choice;

static void node_init(const Rules *rules, const Position *position, CellSet active, Node *node)
{
    node->position = position;
    node->cells = count(position->outlook.empty);
    node->active = active;
    node->lines_only =
        node->cells > 2 && lines_only_list(rules, &position->outlook, &node->prospects);
    if (node->lines_only && node->cells == LAST_CELLS)
        last_four_init(&node->last, rules, &position->outlook);
}

static Total place(const Solver *solver, const Node *node, int tile, int cell, Position *next)
{
    position_play(solver->rules, node->position, tile, cell, next);
    return (position_banked(next) - position_banked(node->position)) *
           solver->orders->all[node->cells - 1];
}

static Total placement_ceiling(const Solver *solver, const Node *node, int tile, int cell)
{
    Position next;
    Total earned = place(solver, node, tile, cell, &next);
    if (node->cells == 1)
        return earned;
    if (node->cells == 2)
        return earned + solver_last_cell(solver->rules, &next);
    return earned + ceiling_of(solver->rules, solver->orders, &next.outlook, node->cells - 1);
}

static void list_placements(Solver *solver, const Node *node, int tile, Choice *choice)
{
    const Rules *rules = solver->rules;
    const Outlook *outlook = &node->position->outlook;
    CellSet spare = outlook->empty & ~node->active;
    Total ceilings[MAX_CELLS];
    if (node->lines_only)
        lines_only_ceilings(solver->orders, outlook, &node->prospects, tile, ceilings);
    choice->count = 0;
    FOR_EACH (cell, node->active | (spare & -spare)) {
        /* Where a tile continues nothing, a spare cell takes it at no cost. */
        if (spare && has(node->active, cell) && !outlook_lines_kept(rules, outlook, tile, cell) &&
            !(outlook->rays[rules->tile_symbol[tile]] & rules->cell_lines[cell]))
            continue;
        Total ceiling =
            node->lines_only ? ceilings[cell] : placement_ceiling(solver, node, tile, cell);
        int slot = choice->count++;
        for (; slot > 0 && choice->placements[slot - 1].ceiling < ceiling; slot--)
            choice->placements[slot] = choice->placements[slot - 1];
        choice->placements[slot] = (Placement){ceiling, (uint8_t)cell};
    }
    solver->nodes += (uint64_t)choice->count;
}

/* This and the next three return the true Total when it exceeds `floor`; otherwise they may return
 * anything from the true Total up to `floor`. */
static Total expect(Solver *solver, const Position *position, Total floor);

static Total follow(Solver *solver, const Node *node, int tile, int cell, Total floor)
{
    if (node->lines_only && node->cells == LAST_CELLS)
        return last_four_total(&node->last, solver->kernel, tile, cell);
    Position next;
    Total earned = place(solver, node, tile, cell, &next);
    return earned + expect(solver, &next, floor - earned);
}

static Total choose(Solver *solver, const Node *node, int tile, const Choice *choice, Total floor)
{
    if (node->cells <= 2)
        return choice->placements[0].ceiling;
    Total best = NO_FLOOR;
    for (const Placement *next = choice->placements; next < choice->placements + choice->count;
         next++) {
        Total to_beat = larger(best, floor);
        if (next->ceiling <= to_beat)
            return larger(best, next->ceiling);
        best = larger(best, follow(solver, node, tile, next->cell, to_beat));
    }
    return best;
}

/* Starts from the ceilings, and replaces them one tile at a time while the floor is within reach.
 */
static Total sum_over_tiles(Solver *solver, const Node *node, const TileClass *classes,
                            int class_count, Total floor)
{
    Choice choices[SOLVER_MAX_BAG];
    Total total = 0;
    for (int i = 0; i < class_count; i++) {
        list_placements(solver, node, classes[i].tile, &choices[i]);
        total += classes[i].count * choices[i].placements[0].ceiling;
    }
    for (int i = 0; node->cells > 2 && i < class_count && total > floor && !solver->stopped; i++) {
        total -= classes[i].count * choices[i].placements[0].ceiling;
        Total tile_floor = floor < total ? NO_FLOOR : (floor - total) / classes[i].count;
        total += classes[i].count * choose(solver, node, classes[i].tile, &choices[i], tile_floor);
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
    if (cache_find(solver->cache, &key, &cached) && (cached % 2 || (Total)(cached / 2) <= floor))
        return (Total)(cached / 2);
    Node node;
    node_init(rules, position, active, &node);
    Total total = sum_over_tiles(solver, &node, classes, class_count, floor);
    if (!solver->stopped)
        cache_store(solver->cache, &key, 2 * (uint64_t)total + (total > floor || cells == 2));
    return total;
}

Total solver_best_placement(Solver *solver, const Position *position, int tile)
{
    Node node;
    Choice choice;
    node_init(solver->rules, position, outlook_active_cells(solver->rules, &position->outlook),
              &node);
    list_placements(solver, &node, tile, &choice);
    return choose(solver, &node, tile, &choice, NO_FLOOR);
}
