#include "tiles/exact/exact.h"

#include "tiles/exact/ceiling.h"
#include "tiles/exact/last_turns_formula.h"
#include "tiles/exact/line_ceilings.h"
#include "tiles/rules/play.h"
#include "tiles/rules/scoring.h"

/* Below every Total: asks for the value itself, whatever it is. */
static const Total NO_FLOOR = -1;

/* With more empty cells than this, the costlier ways to skip a move pay. */
enum { FEW_CELLS = TABLE_CELLS + 1 };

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

int exact_classify(const Rules *rules, const Outlook *outlook, TileClass *classes)
{
    TileSet standard_bag;
    return classify(rules, outlook, classes, &standard_bag);
}

Total exact_last_cell(const Rules *rules, const Position *position)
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
    /* The active cells and one spare one. Moves are known by their place in this list. */
    uint8_t moves[SOLVER_MAX_CELLS];
    int move_count;
    bool lines_only, relaxed, by_formula;
    LineCeilings ceilings;  /* when lines_only */
    RelaxedCeilings closer; /* when relaxed */
    Formula last;           /* when by_formula */
    /* [move]: the tiles worth trying. Where one continues nothing, a spare cell takes it free. */
    TileSet worth_trying[SOLVER_MAX_CELLS];
} Node;

/* The placements of one tile. Their ceilings count what they earn. */
typedef struct {
    Total ceilings[SOLVER_MAX_CELLS]; /* NO_FLOOR for a move that needs no search */
    int highest;
} Choice;

static void node_init(Solver *solver, const Position *position, CellSet active, Node *node)
{
    const Rules *rules = solver->rules;
    const Outlook *outlook = &position->outlook;
    CellSet spare = outlook->empty & ~active, distinct = active | (spare & -spare);
    node->position = position;
    node->cells = count(outlook->empty);
    node->move_count = 0;
    FOR_EACH (cell, distinct) {
        node->worth_trying[node->move_count] = spare && has(active, cell)
                                                   ? outlook_continuing_tiles(rules, outlook, cell)
                                                   : rules->tiles;
        node->moves[node->move_count++] = (uint8_t)cell;
    }
    node->lines_only = line_ceilings_apply(rules, outlook);
    if (node->lines_only)
        line_ceilings_prepare(rules, solver->orders, outlook, distinct, &node->ceilings);
    node->relaxed = solver->relaxation && node->cells > FORMULA_CELLS;
    if (node->relaxed)
        relaxed_ceilings_prepare(solver->relaxation, outlook, distinct, &node->closer);
    node->by_formula =
        node->lines_only && node->cells == FORMULA_CELLS && count(outlook->bag) == FORMULA_TILES;
    if (node->by_formula)
        formula_init(&node->last, rules, outlook);
}

static Total place(const Solver *solver, const Node *node, int tile, int move, Position *next)
{
    (node->cells > FEW_CELLS ? position_play : position_play_quickly)(
        solver->rules, node->position, tile, node->moves[move], next);
    return (position_banked(next) - position_banked(node->position)) *
           solver->orders->all[node->cells - 1];
}

/* Each function that takes a `floor` returns the true Total when it exceeds that; otherwise it may
 * return anything from the true Total up to `floor`. */
static Total expect(Solver *solver, const Position *position, Total floor);

/* The Total if only `lines` counted, and the rays among them. */
static Total total_of_lines(Solver *solver, const Position *position, LineSet lines)
{
    Position part = *position;
    for (int rank = 0; rank < RANKS; rank++)
        part.outlook.open[rank] &= lines;
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        part.outlook.rays[symbol] &= lines;
    position_forget_settled(solver->rules, &part);
    return expect(solver, &part, NO_FLOOR);
}

Total exact_boards_apart(Solver *solver, const Position *position)
{
    LineSet scrapyard = solver->rules->scrapyard_lines;
    return total_of_lines(solver, position, scrapyard) +
           total_of_lines(solver, position, ~scrapyard);
}

static Total placement_ceiling(Solver *solver, const Node *node, int tile, int move)
{
    Position next;
    Total earned = place(solver, node, tile, move, &next);
    LineSet open = outlook_open_lines(&next.outlook), scrapyard = solver->rules->scrapyard_lines;
    if (node->cells > FEW_CELLS && open & scrapyard && open & ~scrapyard)
        return earned + exact_boards_apart(solver, &next);
    return earned + ceiling_of(solver->rules, solver->orders, &next.outlook, node->cells - 1);
}

static void find_highest(const Node *node, Choice *choice)
{
    Total highest = choice->ceilings[0];
    int found = 0;
    for (int move = 1; move < node->move_count; move++) {
        found = choice->ceilings[move] > highest ? move : found;
        highest = larger(highest, choice->ceilings[move]);
    }
    choice->highest = found;
}

static void list_placements(Solver *solver, const Node *node, int tile, Choice *choice)
{
    for (int move = 0; move < node->move_count; move++) {
        Total *ceiling = &choice->ceilings[move];
        bool tried = has(node->worth_trying[move], tile);
        if (node->lines_only) /* without a branch, which the CPU could not foresee */
            *ceiling = line_ceiling_of(&node->ceilings, tile, move) | (NO_FLOOR * !tried);
        else
            *ceiling = tried ? placement_ceiling(solver, node, tile, move) : NO_FLOOR;
    }
    for (int move = 0; node->relaxed && move < node->move_count; move++)
        choice->ceilings[move] =
            smaller(choice->ceilings[move], relaxed_ceiling_of(&node->closer, tile, move));
    find_highest(node, choice);
    solver->nodes += (uint64_t)node->move_count;
}

static Total follow(Solver *solver, const Node *node, int tile, int move, Total floor)
{
    if (node->by_formula)
        return formula_total(&node->last, solver->kernel, tile, node->moves[move]);
    Position next;
    Total earned = place(solver, node, tile, move, &next);
    return earned + expect(solver, &next, floor - earned);
}

/* Searches the moves by falling ceiling, and uses `choice` up. */
static Total choose(Solver *solver, const Node *node, int tile, Choice *choice, Total floor)
{
    for (Total best = NO_FLOOR;; find_highest(node, choice)) {
        Total to_beat = larger(best, floor), ceiling = choice->ceilings[choice->highest];
        if (ceiling <= to_beat)
            return larger(best, ceiling);
        best = larger(best, follow(solver, node, tile, choice->highest, to_beat));
        choice->ceilings[choice->highest] = NO_FLOOR;
    }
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
        total += classes[i].count * choices[i].ceilings[choices[i].highest];
    }
    for (int i = 0; i < class_count && total > floor && !solver->stopped; i++) {
        total -= classes[i].count * choices[i].ceilings[choices[i].highest];
        Total tile_floor = floor < total ? NO_FLOOR : (floor - total) / classes[i].count;
        total += classes[i].count * choose(solver, node, classes[i].tile, &choices[i], tile_floor);
    }
    return total;
}

static Total expect(Solver *solver, const Position *position, Total floor)
{
    const Rules *rules = solver->rules;
    int cells = count(position->outlook.empty);
    if (cells == 1)
        return exact_last_cell(rules, position);
    if (cells == TABLE_CELLS && solver->tables)
        return tables_total(solver->tables, position, floor);
    /* The closed form is so quick that reading the clock would slow it. */
    if (cells >= FORMULA_CELLS && count(position->outlook.bag) != FORMULA_TILES &&
        control_should_stop(solver->control))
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
    node_init(solver, position, active, &node);
    Total total = sum_over_tiles(solver, &node, classes, class_count, floor);
    if (!solver->stopped)
        cache_store(solver->cache, &key, 2 * (uint64_t)total + (total > floor));
    return total;
}

Total exact_total(Solver *solver, const Position *position)
{
    return expect(solver, position, NO_FLOOR);
}

Total exact_best_placement(Solver *solver, const Position *position, int tile)
{
    Node node;
    Choice choice;
    node_init(solver, position, outlook_active_cells(solver->rules, &position->outlook), &node);
    list_placements(solver, &node, tile, &choice);
    return choose(solver, &node, tile, &choice, NO_FLOOR);
}
