#include "tiles/search/series.h"

#include "tiles/rules/play.h"
#include "tiles/search/deepening.h"
#include "tiles/search/depth_one.h"

enum { LUCK_CACHE_BYTES = 8 << 20 };

typedef struct {
    const Engine *engine;
    const Series *series;
    Limits limits; /* for each move */
    Control *control;
    _Atomic uint64_t nodes;
    _Atomic Status failure;
} Run;

static bool is_shallow(const Limits *limits) { return limits->depth == 1 || limits->depth == 2; }

/* Deeper values remove more of the noise, so luck gets a part of the work that a move does. */
static int luck_depth(const Run *run, const Position *position)
{
    const double BUDGET = 1.5e6; /* for each draw, beside a search of the default size or more */
    if (is_shallow(&run->limits))
        return 1;
    int depth = 2;
    while (run->limits.depth != 3 && depth < min(MAX_DEPTH, count(position->outlook.empty) - 1) &&
           deepening_cost(run->engine->network.rules, position, depth + 2) <= BUDGET)
        depth++;
    return depth;
}

static double luck_of_draw(const Run *run, const Cache *cache, const Position *position, int drawn)
{
    int depth = luck_depth(run, position);
    Lookahead lookahead;
    MoveScores scores;
    double sum = 0, of_drawn = 0;
    lookahead_init(&lookahead, run->engine, cache, run->control);
    lookahead_score_moves(&lookahead, position, &scores);
    FOR_EACH (tile, position->outlook.bag) {
        double value = lookahead_best(&lookahead, position, &scores, tile, depth);
        sum += value;
        of_drawn = tile == drawn ? value : of_drawn;
    }
    return of_drawn - sum / count(position->outlook.bag);
}

/* The first move of search_rank(). */
static Status choose_move(const Run *run, Lookahead *lookahead, const Position *position, int tile,
                          Move *move)
{
    if (run->limits.depth == 1 && !search_solves(run->engine, position, tile, &run->limits)) {
        move->cell = depth_one_choose(lookahead, position, tile).cell;
        return STATUS_OK;
    }
    Ranking ranking;
    Status status = search_rank(run->engine, position, tile, &run->limits, run->control, &ranking,
                                &lookahead->nodes);
    if (status == STATUS_OK)
        *move = ranking.moves[0];
    return status;
}

static void play_game(void *context, size_t game, int worker)
{
    (void)worker;
    Run *run = context;
    const Series *series = run->series;
    Position position = *series->start;
    size_t turns = (size_t)count(position.outlook.empty);
    Lookahead lookahead;
    lookahead_init(&lookahead, run->engine, &NO_CACHE, run->control);
    series->luck[game] = 0;
    /* Luck is the same without its cache, so there is no harm if memory runs out. */
    Cache cache;
    size_t wanted = series->measure_luck && !is_shallow(&run->limits) ? LUCK_CACHE_BYTES : 0;
    cache_init(&cache, wanted <= run->limits.cache_bytes / 2 ? wanted : 0, run->control, 1);
    Verdict solved = {0};
    for (size_t turn = game * turns; turn < (game + 1) * turns; turn++) {
        bool is_first = turn == game * turns;
        int tile = series->deals[turn];
        Move move = {.cell = is_first ? series->first_moves[tile] - 1 : -1};
        Status status =
            move.cell < 0 ? choose_move(run, &lookahead, &position, tile, &move) : STATUS_OK;
        if (status != STATUS_OK) {
            run->failure = status;
            break;
        }
        if (is_first)
            series->first_moves[tile] = (uint8_t)(move.cell + 1);
        if (series->measure_luck && !solved.exact) {
            series->luck[game] += luck_of_draw(run, &cache, &position, tile);
            /* A first move may be remembered without its value, and a timed one is solved by
             * chance. */
            if (!is_first && search_solves(run->engine, &position, tile, &run->limits))
                solved = move.verdict;
        }
        series->cells[turn] = (uint8_t)move.cell;
        position_play(run->engine->network.rules, &position, tile, move.cell, &position);
    }
    /* Play is perfect from a solved move on, so all that the score differs from its value is luck.
     */
    if (solved.exact)
        series->luck[game] += position_banked(&position) - solved.value;
    cache_free(&cache);
    position_parts(&position, series->parts + game * SCORE_PARTS);
    run->nodes += lookahead.nodes;
}

Status series_play(const Engine *engine, const Series *series, const Limits *limits,
                   Control *control, uint64_t *nodes)
{
    Run run = {.engine = engine, .series = series, .limits = *limits, .control = control};
    run.limits.threads = 1;
    run.limits.cache_bytes /= (size_t)limits->threads;
    bool finished = control_run(control, limits->threads, series->games, play_game, &run);
    *nodes += run.nodes;
    return finished ? run.failure : STATUS_INTERRUPTED;
}
