/* Each part of the exact solver on its own, which no binding offers.
 *
 * A part gives the final score that it expects after `tile` on `cell`, or NAN where it does not
 * apply. Boards must be valid. */
#include <math.h>

#include "common/platform/system.h"
#include "tiles/exact/ceiling.h"
#include "tiles/exact/exact.h"
#include "tiles/exact/last_turns_formula.h"
#include "tiles/exact/line_ceilings.h"
#include "tiles/rules/play.h"

static Rules rules;
static DrawOrders orders;
static Kernel kernel; /* the solver reads only has_avx2 */

bool parts_prepare(const RuleBook *book, bool has_avx2)
{
    if (!rules_init(&rules, book))
        return false;
    orders_init(&orders, &rules);
    kernel.has_avx2 = has_avx2;
    return true;
}

static Position position_of(const uint8_t *board)
{
    Position position;
    position_from_board(&rules, board, &position);
    position_simplify(&rules, &position);
    return position;
}

static Position position_after(const uint8_t *board, int tile, int cell)
{
    Position position = position_of(board), next;
    position_play(&rules, &position, tile, cell, &next);
    return next;
}

/* `total` is over the draws for `cells` cells. */
static double score_from(const Position *position, Total total, int cells)
{
    return position_banked(position) + (double)total / (double)orders.all[cells];
}

double part_ceiling(const uint8_t *board, int tile, int cell)
{
    Position next = position_after(board, tile, cell);
    int cells = count(next.outlook.empty);
    return score_from(&next, ceiling_of(&rules, &orders, &next.outlook, cells), cells);
}

double part_line_ceiling(const uint8_t *board, int tile, int cell)
{
    Position position = position_of(board);
    CellSet empty = position.outlook.empty;
    if (!line_ceilings_apply(&rules, &position.outlook))
        return NAN;
    LineCeilings ceilings;
    line_ceilings_prepare(&rules, &orders, &position.outlook, empty, &ceilings);
    Total total = line_ceiling_of(&ceilings, tile, count(empty & (bit(cell) - 1)));
    return score_from(&position, total, count(empty) - 1);
}

/* The tables start two cells earlier, on the board without its first two tiles. */
double part_relaxed_ceiling(const uint8_t *board, int tile, int cell)
{
    uint8_t earlier[MAX_CELLS];
    for (int i = 0, lifted = 0; i < count(rules.cells); i++)
        earlier[i] = board[i] != NO_TILE && lifted++ < 2 ? NO_TILE : board[i];
    Position root = position_of(earlier), position = position_of(board);
    Control control;
    control_init(&control, NULL, NULL);
    Relaxation *relaxation =
        relaxation_new(&rules, &orders, &root.outlook, root.outlook.bag, SIZE_MAX, &control, 1);
    RelaxedCeilings ceilings;
    relaxed_ceilings_prepare(relaxation, &position.outlook, bit(cell), &ceilings);
    Total total = relaxed_ceiling_of(&ceilings, tile, 0);
    relaxation_free(relaxation);
    return score_from(&position, total, count(position.outlook.empty) - 1);
}

static Solver solver_without_cache(Control *control)
{
    control_init(control, NULL, NULL);
    return (Solver){.rules = &rules,
                    .kernel = &kernel,
                    .orders = &orders,
                    .cache = &NO_CACHE,
                    .control = control};
}

double part_boards_apart(const uint8_t *board, int tile, int cell)
{
    Position next = position_after(board, tile, cell);
    Control control;
    Solver solver = solver_without_cache(&control);
    return score_from(&next, exact_boards_apart(&solver, &next), count(next.outlook.empty));
}

double part_last_cell(const uint8_t *board, int tile, int cell)
{
    Position next = position_after(board, tile, cell);
    return count(next.outlook.empty) == 1 ? score_from(&next, exact_last_cell(&rules, &next), 1)
                                          : NAN;
}

double part_formula(const uint8_t *board, int tile, int cell)
{
    Position position = position_of(board);
    if (count(position.outlook.empty) != FORMULA_CELLS ||
        count(position.outlook.bag) != FORMULA_TILES)
        return NAN;
    Formula formula;
    formula_init(&formula, &rules, &position.outlook);
    return score_from(&position, formula_total(&formula, &kernel, tile, cell), FORMULA_CELLS - 1);
}

/* The tables start from the largest bag that a search can have, so that their sums are longest. */
static Total total_by_tables(const Position *position, Total floor)
{
    TileSet first_bag = position->outlook.bag;
    FOR_EACH (gone, rules.tiles & ~position->outlook.bag)
        if (count(first_bag) < SOLVER_MAX_BAG)
            first_bag |= bit(gone);
    Tables *tables = tables_new(&rules, &kernel, first_bag, 0);
    Total total = tables_total(tables, position, floor);
    memory_free(tables);
    return total;
}

/* With a floor that lies `excess` above the true Total. */
static double by_tables(const uint8_t *board, int tile, int cell, Total excess)
{
    Position next = position_after(board, tile, cell);
    if (count(next.outlook.empty) != TABLE_CELLS)
        return NAN;
    Total floor = total_by_tables(&next, -1) + excess;
    return score_from(&next, total_by_tables(&next, floor), TABLE_CELLS);
}

/* The highest floor that must not cut the sum short. */
double part_tables(const uint8_t *board, int tile, int cell)
{
    return by_tables(board, tile, cell, -1);
}

/* A floor ten points too high. */
double part_tables_cut_short(const uint8_t *board, int tile, int cell)
{
    return by_tables(board, tile, cell, 10 * orders.all[TABLE_CELLS]);
}

/* The value before the draw, with tables of that size and no cache. */
double solve_with_tables(const uint8_t *board, size_t bytes, size_t *restarts)
{
    Position position = position_of(board);
    Control control;
    Solver solver = solver_without_cache(&control);
    solver.tables = tables_new(&rules, &kernel, position.outlook.bag, bytes);
    Total total = exact_total(&solver, &position);
    *restarts = tables_restarts(solver.tables);
    memory_free(solver.tables);
    return score_from(&position, total, count(position.outlook.empty));
}
