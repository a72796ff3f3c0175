#include "tiles/endgame.h"

typedef struct {
    uint8_t position;
    TileClass drawn;
    Total total;
} Draw;

/* A task is one position and one class of the next tile, which spreads evenly over many cores. */
typedef struct {
    const Search *search;
    const Position *positions;
    Draw draws[SOLVER_MAX_CELLS * SOLVER_MAX_BAG];
} Work;

static void solve_draw(void *context, size_t index, int worker)
{
    (void)worker;
    Work *work = context;
    const Search *search = work->search;
    Draw *draw = &work->draws[index];
    Solver solver = {.rules = search->engine->network.rules,
                     .kernel = search->engine->network.kernel,
                     .orders = &search->engine->orders,
                     .cache = &search->cache,
                     .control = search->control};
    draw->total =
        solver_best_placement(&solver, &work->positions[draw->position], draw->drawn.tile);
    *search->nodes += solver.nodes;
}

/* The positions all have the same number of empty cells. */
static bool solve(const Search *search, const Position *positions, int position_count,
                  double *values)
{
    Work work;
    work.search = search;
    work.positions = positions;
    int cells = count(positions->outlook.empty);
    size_t draw_count = 0;
    for (int i = 0; cells && i < position_count; i++) {
        TileClass classes[SOLVER_MAX_BAG];
        int class_count =
            solver_classify(search->engine->network.rules, &positions[i].outlook, classes);
        for (int k = 0; k < class_count; k++)
            work.draws[draw_count++] = (Draw){.position = (uint8_t)i, .drawn = classes[k]};
    }
    /* Starting a thread takes longer than solving so few cells. */
    if (!control_run(search->control, cells <= 2 ? 1 : search->threads, draw_count, solve_draw,
                     &work))
        return false;

    Total orders = search->engine->orders.all[cells];
    const Draw *draw = work.draws;
    for (int i = 0; i < position_count; i++) {
        Total total = position_banked(&positions[i]) * orders;
        for (; draw < work.draws + draw_count && draw->position == i; draw++)
            total += draw->drawn.count * draw->total;
        values[i] = (double)total / (double)orders;
    }
    return true;
}

bool endgame_rank(const Search *search, const Position *position, int tile, Ranking *ranking)
{
    const Rules *rules = search->engine->network.rules;
    CellSet cells = ranking_cells(rules, &position->outlook);
    Position next[SOLVER_MAX_CELLS] = {0};
    double values[SOLVER_MAX_CELLS];
    int index = 0;
    FOR_EACH (cell, cells)
        position_play(rules, position, tile, cell, &next[index++]);
    if (!solve(search, next, index, values))
        return false;
    ranking->count = 0;
    FOR_EACH (cell, cells) {
        ranking->moves[ranking->count] =
            (Move){cell, {values[ranking->count], count(position->outlook.empty), true}};
        ranking->count++;
    }
    ranking_sort(ranking);
    return true;
}

bool endgame_value(const Search *search, const Position *position, Verdict *verdict)
{
    double value;
    if (!solve(search, position, 1, &value))
        return false;
    *verdict = (Verdict){value, count(position->outlook.empty), true};
    return true;
}
