#include "tiles/table/rollouts.h"

#include "tiles/rules/play.h"
#include "tiles/search/deepening.h"
#include "tiles/search/depth_one.h"
#include "tiles/table/last_draws.h"

/* With more empty cells than this, the move scores choose alone, which is quicker than depth 1.
 * They are blurred by so many log-odds, as no two players keep the same board for long. */
enum { CAREFUL_CELLS = 12 };
static const double BLUR = 1.5;

typedef struct {
    const Search *search;
    const Table *table;
    const Position *challengers;
    uint64_t chosen;
    size_t first_deal;
    Rollout *rollouts;
} Work;

static void shuffle(Random *random, uint8_t *items, int length)
{
    for (int i = length - 1; i > 0; i--) {
        int other = random_below(random, i + 1);
        uint8_t item = items[i];
        items[i] = items[other];
        items[other] = item;
    }
}

/* The deals come in Latin squares: in each, every tile is drawn once on every turn. So the luck of
 * single tiles cancels. */
static void deal_tiles(TileSet bag, size_t deal, uint8_t *dealt)
{
    uint8_t tiles[MAX_TILES], offsets[MAX_TILES];
    int size = 0;
    FOR_EACH (tile, bag) {
        offsets[size] = (uint8_t)size;
        tiles[size++] = (uint8_t)tile;
    }
    Random random = random_stream(bag, deal / (size_t)size);
    shuffle(&random, tiles, size);
    shuffle(&random, offsets, size);
    for (int turn = 0; turn < size; turn++)
        dealt[turn] = tiles[(deal + offsets[turn]) % (size_t)size];
}

static int hasty_cell(Lookahead *lookahead, const Position *board, int tile, uint64_t seed)
{
    MoveScores scores;
    Candidate candidates[MAX_CELLS];
    lookahead_score_moves(lookahead, board, &scores);
    int total = lookahead_list_by_score(lookahead, board, &scores, tile, scores.cells, candidates);
    for (int i = 0; i < total; i++) {
        /* By cell, so that the player's different boards meet the same blur. */
        Random random = random_stream(seed, (uint64_t)(tile * MAX_CELLS + candidates[i].cell));
        candidates[i].value += BLUR * random_unit(&random);
    }
    lookahead_shortlist(candidates, total, ONLY_THE_BEST);
    lookahead->nodes++;
    return candidates[0].cell;
}

static Position play_out(Lookahead *lookahead, Position board, const uint8_t *tiles, size_t deal,
                         int seat)
{
    for (int cells = count(board.outlook.empty); cells > LAST_CELLS; cells--, tiles++) {
        int cell = cells > CAREFUL_CELLS
                       ? hasty_cell(lookahead, &board, *tiles, deal * MAX_SEATS + (size_t)seat)
                       : depth_one_choose(lookahead, &board, *tiles).cell;
        position_play(lookahead->engine->network.rules, &board, *tiles, cell, &board);
    }
    return board;
}

static Outcome outcome_of(const Engine *engine, const Position *board, const Bars *bars)
{
    double orders = (double)engine->orders.all[LAST_CELLS];
    LastDraws draws;
    last_draws_init(&draws, engine->network.rules, board);
    return (Outcome){(double)last_draws_share(&draws, bars) / (WHOLE_WIN * orders),
                     (double)last_draws_score(&draws) / orders};
}

static int final_score(const Rules *rules, const Position *board, const uint8_t *last_tiles)
{
    TileSet bag = board->outlook.bag;
    LastDraws draws;
    last_draws_init(&draws, rules, board);
    const int16_t *scores = last_draws_for_mean(&draws, count(bag & (bit(last_tiles[0]) - 1)));
    return scores[count(bag & (bit(last_tiles[1]) - 1))];
}

static void play_deal(void *context, size_t index, int worker)
{
    (void)worker;
    const Work *work = context;
    size_t deal = work->first_deal + index;
    const Engine *engine = work->search->engine;
    const Rules *rules = engine->network.rules;
    const Outlook *outlook = &work->table->boards[0].outlook;
    Rollout *rollout = &work->rollouts[deal];
    Table *table = &rollout->table;
    uint8_t tiles[MAX_TILES];
    Lookahead lookahead;
    lookahead_init(&lookahead, engine, &NO_CACHE, work->search->control);
    deal_tiles(outlook->bag, deal, tiles);
    *table = *work->table;
    for (int seat = 0; seat < table->seats; seat++) {
        table->boards[seat] = play_out(&lookahead, table->boards[seat], tiles, deal, seat);
        rollout->scores[seat] =
            final_score(rules, &table->boards[seat], tiles + count(outlook->empty) - LAST_CELLS);
    }
    Bars bars[LAST_TILES];
    Total shares[MAX_SEATS] = {0};
    last_draws_set_bars(rules, table, bars);
    last_draws_divide(rules, table, bars, shares);
    for (int seat = 0; seat < table->seats; seat++)
        rollout->chances[seat] =
            (double)shares[seat] / (double)(WHOLE_WIN * engine->orders.all[LAST_CELLS]);
    rollout->own = outcome_of(engine, table->boards, bars);
    *work->search->nodes += lookahead.nodes;
}

static void challenge_deal(void *context, size_t index, int worker)
{
    (void)worker;
    const Work *work = context;
    size_t deal = work->first_deal + index;
    const Engine *engine = work->search->engine;
    Rollout *rollout = &work->rollouts[deal];
    uint8_t tiles[MAX_TILES];
    Bars bars[LAST_TILES];
    Lookahead lookahead;
    lookahead_init(&lookahead, engine, &NO_CACHE, work->search->control);
    deal_tiles(work->challengers->outlook.bag, deal, tiles);
    last_draws_set_bars(engine->network.rules, &rollout->table, bars);
    FOR_EACH (i, work->chosen) {
        Position board = play_out(&lookahead, work->challengers[i], tiles, deal, 0);
        rollout->challengers[i] = outcome_of(engine, &board, bars);
    }
    *work->search->nodes += lookahead.nodes;
}

bool rollouts_play(const Search *search, const Table *table, Deals deals, Rollout *rollouts)
{
    Work work = {.search = search, .table = table, .first_deal = deals.from, .rollouts = rollouts};
    return control_run(search->control, search->threads, deals.to - deals.from, play_deal, &work);
}

bool rollouts_challenge(const Search *search, const Position *challengers, uint64_t chosen,
                        Deals deals, Rollout *rollouts)
{
    Work work = {search, NULL, challengers, chosen, deals.from, rollouts};
    return control_run(search->control, search->threads, deals.to - deals.from, challenge_deal,
                       &work);
}
