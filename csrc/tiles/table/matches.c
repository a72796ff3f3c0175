#include "tiles/table/matches.h"

#include "tiles/rules/play.h"
#include "tiles/search/deepening.h"
#include "tiles/search/depth_one.h"
#include "tiles/table/aims.h"

/* The noisy player evaluates the cells with the best move scores, and adds to each value up to so
 * many points either way. */
enum { NOISY_CELLS = 4 };
static const double NOISY_MARGIN = 4, NOISE = 1.5;

typedef struct {
    const Matches *matches;
    int threads;
    Control *control;
    _Atomic uint64_t nodes;
    _Atomic Status failure;
} Run;

static int noisy_cell(Lookahead *lookahead, const Position *board, int tile, Random *random)
{
    MoveScores scores;
    Candidate candidates[MAX_CELLS];
    lookahead_score_moves(lookahead, board, &scores);
    int total = lookahead_list_by_score(lookahead, board, &scores, tile, scores.cells, candidates);
    total = lookahead_shortlist(candidates, total, (Shortlist){NOISY_CELLS, NOISY_MARGIN});
    for (Candidate *next = candidates; total > 1 && next < candidates + total; next++) {
        lookahead_evaluate_cells(lookahead, board, tile, bit(next->cell), next);
        next->value += NOISE * (2 * random_unit(random) - 1);
    }
    lookahead_shortlist(candidates, total, ONLY_THE_BEST);
    return candidates[0].cell;
}

/* Apart from the searches, so that its working memory is not on the stack under theirs. */
static __attribute__((noinline)) int shallow_cell(Run *run, const Contestant *player,
                                                  const Position *board, int tile, Random *random)
{
    Lookahead lookahead;
    lookahead_init(&lookahead, player->engine, &NO_CACHE, run->control);
    int cell = player->strategy == NOISY ? noisy_cell(&lookahead, board, tile, random)
                                         : depth_one_choose(&lookahead, board, tile).cell;
    run->nodes += lookahead.nodes;
    return cell;
}

/* The table as `seat` searches it. */
static Table seen_from(const Table *table, int seat, const Contestant *player)
{
    if (player->strategy == FOR_TARGET)
        return (Table){.boards = {table->boards[seat]},
                       .seats = 1,
                       .target = (int16_t)(player->target + table->carried[seat])};
    Table seen = *table;
    for (int place = 0; place < table->seats; place++) {
        seen.boards[place] = table->boards[(seat + place) % table->seats];
        seen.carried[place] = table->carried[(seat + place) % table->seats];
    }
    return seen;
}

static Status choose(Run *run, const Contestant *player, const Table *table, int seat, int tile,
                     Random *random, int *cell)
{
    const Position *board = &table->boards[seat];
    Limits limits = player->limits;
    limits.threads = 1;
    limits.cache_bytes /= (size_t)run->threads;
    if (player->strategy == NOISY || (player->strategy == FOR_SCORE && limits.depth == 1 &&
                                      !search_solves(player->engine, board, tile, &limits))) {
        *cell = shallow_cell(run, player, board, tile, random);
        return STATUS_OK;
    }
    uint64_t nodes = 0;
    Status status;
    if (player->strategy == FOR_SCORE) {
        Ranking ranking;
        status = search_rank(player->engine, board, tile, &limits, run->control, &ranking, &nodes);
        *cell = status == STATUS_OK ? ranking.moves[0].cell : 0;
    } else {
        Table seen = seen_from(table, seat, player);
        status = aims_choose(player->engine, &seen, tile, &limits, run->control, cell, &nodes);
    }
    run->nodes += nodes;
    return status;
}

static void play_game(void *context, size_t game, int worker)
{
    (void)worker;
    Run *run = context;
    const Matches *matches = run->matches;
    Table table = *matches->start;
    int seats = table.seats;
    uint64_t number = matches->first_number + game;
    Random deal_stream = random_stream(~matches->seed, number), noise[MAX_SEATS];
    for (int seat = 0; seat < seats; seat++)
        noise[seat] = random_stream(deal_stream.state, (uint64_t)seat);

    size_t turns = (size_t)count(table.boards[0].outlook.empty);
    for (size_t turn = game * turns; turn < (game + 1) * turns; turn++) {
        int tile = matches->deals[turn];
        Table next = table;
        for (int seat = 0, cell; seat < seats; seat++) {
            const Contestant *player = &matches->players[seat];
            Status status = choose(run, player, &table, seat, tile, &noise[seat], &cell);
            if (status != STATUS_OK) {
                run->failure = status;
                return;
            }
            matches->cells[turn * (size_t)seats + (size_t)seat] = (uint8_t)cell;
            position_play(player->engine->network.rules, &table.boards[seat], tile, cell,
                          &next.boards[seat]);
        }
        table = next;
    }
    int32_t *parts = matches->parts + game * (size_t)seats * SCORE_PARTS;
    for (int seat = 0; seat < seats; seat++) {
        table.boards[seat].line_points -= table.carried[seat];
        position_parts(&table.boards[seat], parts + seat * SCORE_PARTS);
    }
}

Status matches_play(const Matches *matches, int threads, Control *control, uint64_t *nodes)
{
    Run run = {.matches = matches, .threads = threads, .control = control};
    bool finished = control_run(control, threads, matches->games, play_game, &run);
    *nodes += run.nodes;
    return finished ? run.failure : STATUS_INTERRUPTED;
}
