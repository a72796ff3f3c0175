#include "tiles/table/showdown.h"

#include <math.h>

#include "tiles/rules/play.h"
#include "tiles/table/bounds.h"
#include "tiles/table/futures.h"

/* Shares here are parts of WHOLE_WIN, summed over every order of the draws. */
typedef struct {
    const Search *search;
    Table table;
    int cells; /* empty, on each rival's board */
    Futures futures;
    DrawOrders wishes;
    Cache means, shares;
    const Position *starts; /* the player's boards to be valued */
    _Atomic Total totals[SOLVER_MAX_CELLS];
} Showdown;

static Total share_of(const Showdown *showdown, Solver *solver, const Position *board,
                      const Future *future);

static Total best_share(const Showdown *showdown, Solver *solver, const Position *board, int tile,
                        const Future *after)
{
    const Rules *rules = solver->rules;
    const Outlook *outlook = &board->outlook;
    CellSet active = outlook_active_cells(rules, outlook), spare = outlook->empty & ~active;
    Total best = 0, whole = WHOLE_WIN * solver->orders->all[count(outlook->empty) - 1];
    FOR_EACH (cell, active | (spare & -spare)) {
        /* Where a tile continues nothing, a spare cell does as well whatever comes next. */
        if (spare && has(active, cell) &&
            !has(outlook_continuing_tiles(rules, outlook, cell), tile))
            continue;
        Position next;
        position_play_quickly(rules, board, tile, cell, &next);
        best = larger(best, share_of(showdown, solver, &next, after));
        if (best == whole)
            return best;
    }
    return best;
}

static Total share_of(const Showdown *showdown, Solver *solver, const Position *board,
                      const Future *future)
{
    const Rules *rules = solver->rules;
    int cells = count(board->outlook.empty), banked = position_banked(board);
    solver->nodes++;
    if (banked > future->highest_bar)
        return WHOLE_WIN * solver->orders->all[cells];
    if (banked < future->lowest_bar &&
        bounds_highest(rules, &showdown->wishes, board) < future->lowest_bar)
        return 0;
    if (cells <= LAST_CELLS) {
        LastDraws draws;
        last_draws_init(&draws, rules, board);
        return last_draws_share(&draws, future->bars);
    }

    /* The future tells the bag, and so how many cells are spare. */
    Outlook key = board->outlook;
    key.empty = outlook_active_cells(rules, &key);
    key.bag = (uint64_t)future->number << 16 | (uint16_t)banked;
    uint64_t total = 0;
    if (cache_find(&showdown->shares, &key, &total))
        return (Total)total;
    if (solver->stopped || (solver->stopped = control_should_stop(solver->control)))
        return 0;
    total = 0;
    Future *const *after = future->after;
    FOR_EACH (tile, future->bag)
        total += (uint64_t)best_share(showdown, solver, board, tile, *after++);
    if (!solver->stopped)
        cache_store(&showdown->shares, &key, total);
    return (Total)total;
}

/* Each next tile is a task, while there is more to do than the last draws. */
static size_t count_branches(const Showdown *showdown)
{
    return showdown->cells > LAST_CELLS ? (size_t)count(showdown->futures.root->bag) : 1;
}

static void solve_branch(void *context, size_t index, int worker)
{
    (void)worker;
    Showdown *showdown = context;
    const Future *root = showdown->futures.root;
    size_t start = index / count_branches(showdown), place = index % count_branches(showdown);
    const Position *board = &showdown->starts[start];
    Solver solver = futures_solver(showdown->search, &showdown->means);
    showdown->totals[start] +=
        showdown->cells > LAST_CELLS
            ? best_share(showdown, &solver, board, member_at(root->bag, place), root->after[place])
            : share_of(showdown, &solver, board, root);
    *showdown->search->nodes += solver.nodes;
}

/* Fresh memory is slow to touch, so each cache is about what the search can fill. */
static bool open_cache(const Showdown *showdown, Cache *cache, size_t most_bytes)
{
    const Search *search = showdown->search;
    double bytes = showdown->cells > LAST_CELLS + 1 ? 1 << 10 : 0;
    for (int cells = LAST_CELLS + 1; cells <= showdown->cells; cells++)
        bytes *= cells + search->engine->network.rules->spare_tiles;
    return cache_init(cache, (size_t)fmin(fmin(bytes / 2, 32 << 20), (double)most_bytes),
                      search->control, search->threads);
}

Status showdown_chances(const Search *search, size_t cache_bytes, const Table *table,
                        const Position *boards, int board_count, Chance *chances)
{
    int cells = count(boards->outlook.empty);
    Showdown showdown = {.search = search, .table = *table, .cells = cells, .starts = boards};
    Solver solver = futures_solver(search, &showdown.means);
    showdown.table.boards[0] = *boards;
    bounds_init(&showdown.wishes);
    /* Starting a thread takes longer than solving the last draws. */
    bool done =
        open_cache(&showdown, &showdown.means, cache_bytes / 2) &&
        open_cache(&showdown, &showdown.shares, cache_bytes / 2) &&
        futures_init(&showdown.futures, &solver, &showdown.table) &&
        control_run(search->control, cells > LAST_CELLS ? search->threads : 1,
                    (size_t)board_count * count_branches(&showdown), solve_branch, &showdown);
    *search->nodes += solver.nodes;
    futures_free(&showdown.futures);
    cache_free(&showdown.means);
    cache_free(&showdown.shares);
    double whole = (double)(WHOLE_WIN * search->engine->orders.all[cells]);
    for (int i = 0; done && i < board_count; i++)
        chances[i] = (Chance){(double)showdown.totals[i] / whole, 0, 0};
    return done                                   ? STATUS_OK
           : control_should_stop(search->control) ? STATUS_INTERRUPTED
                                                  : STATUS_OUT_OF_MEMORY;
}
