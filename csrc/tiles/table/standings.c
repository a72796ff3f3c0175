#include "tiles/table/standings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tiles/table/bounds.h"
#include "tiles/table/deals.h"
#include "tiles/table/estimate.h"
#include "tiles/table/playouts.h"

typedef struct {
    const Search *search;
    const Table *table;
    Cache cache; /* of exact means, or of the choices in play-outs */
    _Atomic Total shares[MAX_SEATS];
    Outcome *outcomes; /* [seat][deal] */
    size_t deals;
} Work;

/* Adds each seat's parts of WHOLE_WIN, over the orders of the draws that begin with `tiles`. */
static void divide(Solver *solver, const Table *table, TileSet tiles, Total *shares)
{
    if (count(table->boards[0].outlook.empty) <= LAST_CELLS) {
        last_draws_divide(solver->rules, table, shares);
        return;
    }
    if (solver->stopped || (solver->stopped = control_should_stop(solver->control)))
        return;
    Table next = *table;
    FOR_EACH (tile, tiles) {
        for (int seat = 0; seat < table->seats; seat++)
            next.boards[seat] = futures_play_for_mean(solver, &table->boards[seat], tile);
        divide(solver, &next, next.boards[0].outlook.bag, shares);
    }
}

static void solve_branch(void *context, size_t index, int worker)
{
    (void)worker;
    Work *work = context;
    Solver solver = futures_solver(work->search, &work->cache);
    Total shares[MAX_SEATS] = {0};
    divide(&solver, work->table, bit(member_at(work->table->boards[0].outlook.bag, index)), shares);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        work->shares[seat] += shares[seat];
    *work->search->nodes += solver.nodes;
}

static bool open_cache(Work *work, size_t most_bytes)
{
    int cells = count(work->table->boards[0].outlook.empty);
    double bytes = cells > HORIZON_CELLS ? fmin(1 << 20, (double)most_bytes) : 0;
    return cache_init(&work->cache, (size_t)bytes, work->search->control, work->search->threads);
}

Status standings_solve(const Search *search, size_t cache_bytes, const Table *table,
                       Chance *chances)
{
    const Outlook *outlook = &table->boards[0].outlook;
    int cells = count(outlook->empty);
    Work work = {.search = search, .table = table};
    if (!open_cache(&work, cache_bytes))
        return STATUS_OUT_OF_MEMORY;
    bool done =
        control_run(search->control, search->threads,
                    cells > LAST_CELLS ? (size_t)count(outlook->bag) : 1, solve_branch, &work);
    cache_free(&work.cache);
    double whole = (double)(WHOLE_WIN * search->engine->orders.all[cells]);
    for (int seat = 0; done && seat < table->seats; seat++)
        chances[seat] = (Chance){(double)work.shares[seat] / whole, 0, 0};
    return done ? STATUS_OK : STATUS_INTERRUPTED;
}

static Outcome *outcomes_of(const Work *work, int seat)
{
    return work->outcomes + (size_t)seat * work->deals;
}

/* How many seats lead this one with a board that has the same future, as at the start of a match's
 * last round. It could never catch up by playing as they do. */
static int twins_ahead(const Table *table, int seat)
{
    const Position *own = &table->boards[seat];
    int ahead = 0;
    for (const Position *other = table->boards; other < table->boards + table->seats; other++)
        ahead += !memcmp(&other->outlook, &own->outlook, sizeof(Outlook)) &&
                 position_banked(other) > position_banked(own);
    return ahead;
}

static void play_deal(void *context, size_t deal, int worker)
{
    (void)worker;
    const Work *work = context;
    const Engine *engine = work->search->engine;
    Table table = *work->table;
    uint8_t tiles[MAX_TILES];
    deals_draw(table.boards[0].outlook.bag, deal, tiles);
    const uint8_t *last_tiles = tiles + count(table.boards[0].outlook.empty) - HORIZON_CELLS;
    Solver solver = futures_solver(work->search, &NO_CACHE);
    Lookahead lookahead;
    playouts_start(&lookahead, work->search, table.boards);
    for (int seat = 0; seat < table.seats; seat++) {
        Position *board = &table.boards[seat];
        int ahead = twins_ahead(work->table, seat);
        if (ahead)
            playouts_deviate(&lookahead, board, tiles[0], ahead);
        *board = playouts_to_horizon(&lookahead, &work->cache, *board, tiles + (ahead > 0));
    }
    Total parts[MAX_SEATS] = {0};
    divide(&solver, &table, table.boards[0].outlook.bag, parts);
    for (int seat = 0; seat < table.seats; seat++) {
        double share =
            (double)parts[seat] / (double)(WHOLE_WIN * engine->orders.all[HORIZON_CELLS]);
        outcomes_of(work, seat)[deal] =
            (Outcome){{.for_mean = (float)share},
                      (int16_t)playouts_finish(&solver, &table.boards[seat], last_tiles)};
    }
    *work->search->nodes += lookahead.nodes;
}

static Chance chance_of(const Work *work, const DrawOrders *wishes, const double *means, int seat)
{
    const Table *table = work->table;
    const Position *board = &table->boards[seat];
    Race race = {.own = {outcomes_of(work, seat), means[seat]},
                 .deals = work->deals,
                 .cells = count(board->outlook.empty),
                 .bag = count(board->outlook.bag)};
    for (int rival = 0; rival < table->seats; rival++)
        if (rival != seat)
            race.rivals[race.rival_count++] = (Runner){outcomes_of(work, rival), means[rival]};
    Table seen = *table;
    seen.boards[seat] = table->boards[0];
    Result result = bounds_result(work->search->engine->network.rules, wishes, &seen, board);
    if (result != OPEN)
        return (Chance){result == WON, 0, 0};
    Chance chance = estimate_for_mean(&race);
    chance.value = fmax(chance.value, DOUBT);
    return chance;
}

Status standings_count(const Search *search, const Effort *effort, const Table *table,
                       Chance *chances)
{
    const double SHARE_OF_WORK =
        .4; /* that leaves about as many deals as a hint's best moves get */
    double cost = playouts_cost(search->engine->network.rules, count(table->boards->outlook.empty));
    size_t deals =
        playouts_deals(table->boards, SHARE_OF_WORK * effort->work / cost / table->seats);
    Work work = {.search = search, .table = table, .deals = deals};
    work.outcomes = malloc(deals * (size_t)table->seats * sizeof(Outcome));
    Status status = !work.outcomes || !open_cache(&work, effort->cache_bytes) ? STATUS_OUT_OF_MEMORY
                    : control_run(search->control, search->threads, deals, play_deal, &work)
                        ? STATUS_OK
                        : STATUS_INTERRUPTED;
    double means[MAX_SEATS], total = 0;
    for (int seat = 0; status == STATUS_OK && seat < table->seats; seat++)
        means[seat] = playouts_mean(search, &table->boards[seat], effort->depth);
    if (status == STATUS_OK && control_should_stop(search->control))
        status = STATUS_INTERRUPTED;
    DrawOrders wishes;
    bounds_init(&wishes);
    for (int seat = 0; status == STATUS_OK && seat < table->seats; seat++)
        total += (chances[seat] = chance_of(&work, &wishes, means, seat)).value;
    for (int seat = 0; status == STATUS_OK && seat < table->seats; seat++)
        chances[seat].value /= total;
    cache_free(&work.cache);
    free(work.outcomes);
    return status;
}
