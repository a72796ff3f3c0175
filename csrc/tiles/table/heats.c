#include "tiles/table/heats.h"

#include <math.h>
#include <stdlib.h>

#include "tiles/table/deals.h"
#include "tiles/table/playouts.h"

typedef struct {
    Heats *heats;
    uint64_t chosen;
} Work;

Heats *heats_new(const Search *search, size_t cache_bytes, const Table *table, size_t most_deals,
                 int depth)
{
    const double CHOICE_BYTES_PER_DEAL = 2048, MOST_CHOICE_BYTES = 1 << 20;
    Heats *heats = calloc(1, sizeof *heats);
    if (!heats)
        return NULL;
    heats->search = search;
    heats->table = *table;
    heats->most_deals = most_deals;
    bounds_init(&heats->wishes);
    double bytes = fmin(CHOICE_BYTES_PER_DEAL * (double)most_deals, MOST_CHOICE_BYTES);
    heats->horizons = calloc(most_deals * (size_t)table->seats, sizeof(Position));
    bool ready =
        heats->horizons && cache_init(&heats->choices, (size_t)fmin(bytes, (double)cache_bytes),
                                      search->control, search->threads);
    for (int seat = 1; ready && seat < table->seats; seat++) {
        const Position *board = &table->boards[seat];
        heats->rivals[seat - 1] = (Entrant){*board, playouts_mean(search, board, depth),
                                            calloc(most_deals, sizeof(Outcome)), 0};
        ready = heats->rivals[seat - 1].outcomes;
    }
    if (!ready)
        heats_free(heats);
    return ready ? heats : NULL;
}

void heats_free(Heats *heats)
{
    for (int i = 0; i < heats->entrant_count; i++)
        free(heats->entrants[i].outcomes);
    for (int rival = 0; rival < MAX_SEATS - 1; rival++)
        free(heats->rivals[rival].outcomes);
    free(heats->horizons);
    cache_free(&heats->choices);
    free(heats);
}

static void play_deal(void *context, size_t deal, int worker)
{
    (void)worker;
    const Work *work = context;
    Heats *heats = work->heats;
    Table table = heats->table;
    uint8_t tiles[MAX_TILES];
    deals_draw(table.boards[0].outlook.bag, deal, tiles);
    const uint8_t *last_tiles = tiles + count(table.boards[0].outlook.empty) - HORIZON_CELLS;
    Solver solver = futures_solver(heats->search, &NO_CACHE);
    Lookahead lookahead;
    playouts_start(&lookahead, heats->search, table.boards);

    for (int seat = 1; seat < table.seats; seat++) {
        const Entrant *rival = &heats->rivals[seat - 1];
        Position *horizon = &heats->horizons[deal * (size_t)table.seats + (size_t)seat];
        if (deal >= rival->deals) {
            *horizon = playouts_to_horizon(&lookahead, &heats->choices, rival->board, tiles);
            rival->outcomes[deal].score = (int16_t)playouts_finish(&solver, horizon, last_tiles);
        }
        table.boards[seat] = *horizon;
    }
    Position boards[MAX_CELLS];
    Outcome *outcomes[MAX_CELLS];
    Shares shares[MAX_CELLS];
    int played = 0;
    FOR_EACH (i, work->chosen) {
        const Entrant *entrant = &heats->entrants[i];
        if (deal < entrant->deals)
            continue;
        outcomes[played] = &entrant->outcomes[deal];
        boards[played++] = playouts_to_horizon(&lookahead, &heats->choices, entrant->board, tiles);
    }
    horizon_count(&solver, &heats->wishes, &table, boards, played, shares);
    while (played--)
        *outcomes[played] = (Outcome){
            shares[played], (int16_t)playouts_finish(&solver, &boards[played], last_tiles)};
    *heats->search->nodes += lookahead.nodes;
}

Status heats_play(Heats *heats, uint64_t chosen, size_t deals)
{
    Work work = {heats, 0};
    FOR_EACH (i, chosen) {
        Entrant *entrant = &heats->entrants[i];
        if (!entrant->outcomes && !(entrant->outcomes = calloc(heats->most_deals, sizeof(Outcome))))
            return STATUS_OUT_OF_MEMORY;
        work.chosen |= entrant->deals < deals ? bit(i) : 0;
    }
    if (!work.chosen)
        return STATUS_OK;
    if (!control_run(heats->search->control, heats->search->threads, deals, play_deal, &work))
        return STATUS_INTERRUPTED;
    FOR_EACH (i, work.chosen)
        heats->entrants[i].deals = deals;
    for (Entrant *rival = heats->rivals; rival < heats->rivals + heats->table.seats - 1; rival++)
        rival->deals = deals > rival->deals ? deals : rival->deals;
    return STATUS_OK;
}

Race heats_race(const Heats *heats, int entrant)
{
    const Entrant *own = &heats->entrants[entrant];
    Race race = {.own = {own->outcomes, own->mean},
                 .rivals = {{NULL, heats->table.target - .5}},
                 .rival_count = max(heats->table.seats - 1, 1),
                 .deals = own->deals,
                 .cells = count(own->board.outlook.empty),
                 .bag = count(own->board.outlook.bag)};
    for (int rival = 0; rival < heats->table.seats - 1; rival++)
        race.rivals[rival] = (Runner){heats->rivals[rival].outcomes, heats->rivals[rival].mean};
    return race;
}

Result heats_could_win(const Heats *heats, int entrant, int steps)
{
    const Rules *rules = heats->search->engine->network.rules;
    const Position *start = &heats->entrants[entrant].board;
    Result result = LOST;
    for (size_t deal = 0; result == LOST && deal < heats->rivals->deals; deal++) {
        int bar = INT16_MIN;
        for (int rival = 0; rival < heats->table.seats - 1; rival++)
            bar = max(bar, heats->rivals[rival].outcomes[deal].score);
        uint8_t tiles[MAX_TILES];
        deals_draw(start->outlook.bag, deal, tiles);
        Position board = *start;
        board.outlook.bag = 0;
        for (int turn = count(board.outlook.empty); turn--;)
            board.outlook.bag |= bit(tiles[turn]);
        if (bounds_highest(rules, &heats->wishes, &board) >= bar)
            result = bounds_reach(rules, &heats->wishes, &board, bar, &steps);
    }
    return result;
}
