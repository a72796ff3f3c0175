#include "tiles/search/search.h"

#include <math.h>

#include "tiles/search/deepening.h"
#include "tiles/search/solving.h"
#include "tiles/search/tuning.h"

static const double MEBIBYTE = 1 << 20;

/* Either the ranking of a tile, or the value before the draw. */
typedef struct {
    const Position *position;
    int tile; /* or NO_TILE */
    Ranking *ranking;
    Verdict *verdict;
} Question;

static const Rules *rules_of(const Search *search) { return search->engine->network.rules; }

/* Fresh memory is slow to touch, so a search takes only about what it can fill. */
static bool open_cache(Search *search, const Limits *limits, double wanted_bytes)
{
    const double BYTES_FILLED_PER_SECOND = 48 * MEBIBYTE, SMALLEST_USEFUL = 16 << 10;
    if (limits->timed)
        wanted_bytes = fmin(wanted_bytes, BYTES_FILLED_PER_SECOND * limits->seconds);
    wanted_bytes = fmin(wanted_bytes, (double)limits->cache_bytes);
    return cache_init(&search->cache, wanted_bytes < SMALLEST_USEFUL ? 0 : (size_t)wanted_bytes,
                      search->control, search->threads);
}

/* NULL where it would not pay. It may take half of `bytes`, and takes its share off them. */
static Relaxation *relax(const Search *search, const Question *question, int cells, double *bytes)
{
    const Outlook *root = &question->position->outlook;
    int fewest_cells = search->engine->reach.relaxed_cells;
    if (!fewest_cells || cells < fewest_cells)
        return NULL;
    TileSet bag = root->bag & ~(question->tile == NO_TILE ? 0 : bit(question->tile));
    Relaxation *relaxation = relaxation_new(rules_of(search), &search->engine->orders, root, bag,
                                            (size_t)(*bytes / 2), search->control, search->threads);
    *bytes -= relaxation ? (double)relaxation->bytes : 0;
    return relaxation;
}

enum { FEW_SCRAPYARD_CELLS = 3 };

/* How many more than a few matter there. Each multiplies the boards that the solver meets. */
static int extra_scrapyard_cells(const Rules *rules, const Outlook *outlook)
{
    return max(0, count(outlook_active_cells(rules, outlook) & rules->scrapyard_cells) -
                      FEW_SCRAPYARD_CELLS);
}

static Status solve(Search *search, const Question *question, const Limits *limits)
{
    const double MOST_TABLE_BYTES = 32 * MEBIBYTE, GROWTH_PER_SCRAPYARD_CELL = 3;
    const Reach *reach = &search->engine->reach;
    const Outlook *outlook = &question->position->outlook;
    int cells = count(outlook->empty) + (question->tile == NO_TILE);
    double bytes = (double)limits->cache_bytes;
    double scale = MEBIBYTE * pow(reach->growth, cells - 7);
    double table_bytes =
        fmin(fmin(reach->tables_size * scale, MOST_TABLE_BYTES) *
                 pow(GROWTH_PER_SCRAPYARD_CELL, extra_scrapyard_cells(rules_of(search), outlook)),
             bytes / 2 / search->threads);
    search->table_bytes = (size_t)table_bytes;
    bytes -= table_bytes * search->threads;
    Relaxation *relaxation = relax(search, question, cells, &bytes);
    search->relaxation = relaxation;
    bool ready = open_cache(search, limits, fmin(reach->cache_size * scale, bytes));
    if (ready && question->tile == NO_TILE)
        solving_value(search, question->position, question->verdict);
    else if (ready)
        solving_rank(search, question->position, question->tile, question->ranking);
    cache_free(&search->cache);
    relaxation_free(relaxation);
    return ready ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}

static double default_budget(const Search *search) { return search->engine->tuning.default_budget; }

/* The depth of the default search. One more would reach the end of the game, which is the solver's
 * job. */
static int default_depth(const Search *search, const Question *question)
{
    const double TYPICAL_CONTENDERS = 3;
    const Position *position = question->position;
    int depth = deepening_reach(rules_of(search), position, count(position->outlook.empty) - 2,
                                default_budget(search));
    double for_each_move =
        default_budget(search) / (TYPICAL_CONTENDERS * count(position->outlook.bag));
    while (question->tile == NO_TILE && depth > 2 &&
           deepening_cost(rules_of(search), position, depth) > for_each_move)
        depth--;
    return depth;
}

static Status estimate(Search *search, const Question *question, const Limits *limits)
{
    int depth = limits->depth ? limits->depth : default_depth(search, question);
    /* Below depth 3 no position is met twice. */
    double megabytes = depth < 3 ? 0 : depth == 3 ? 2 : limits->depth ? 256 : 16;
    if (!open_cache(search, limits, megabytes * MEBIBYTE))
        return STATUS_OUT_OF_MEMORY;
    if (question->tile == NO_TILE)
        deepening_value(search, question->position, depth, question->verdict);
    else
        deepening_rank(search, question->position, question->tile, depth,
                       limits->depth ? INFINITY : default_budget(search), question->ranking);
    cache_free(&search->cache);
    return STATUS_OK;
}

static void value_in_time(Search *search, const Question *question, Control *root, int depth)
{
    Search untimed = *search; /* there must be an answer */
    untimed.control = root;
    deepening_value(&untimed, question->position, 1, question->verdict);
    for (int next = 2;
         next <= depth && deepening_value(search, question->position, next, question->verdict);)
        next++;
}

/* The default search comes first, as it is narrower and so gets deep sooner. */
static void rank_in_time(Search *search, const Question *question, int first_depth, int depth)
{
    const Position *position = question->position;
    Ranking *ranking = question->ranking, deeper;
    if (!deepening_rank(search, position, question->tile, first_depth, default_budget(search),
                        ranking) ||
        depth == first_depth)
        return;
    deepening_rank(search, position, question->tile, depth, INFINITY, &deeper);
    if (deeper.moves[0].verdict.depth >= ranking->moves[0].verdict.depth)
        *ranking = deeper;
}

/* The work and its order never depend on the time, so more of it cannot give a shallower answer. */
static Status answer_in_time(Search *search, const Question *question, const Limits *limits)
{
    const int DEPTH_BEFORE_A_QUICK_SOLVE = 3;
    int cells = count(question->position->outlook.empty);
    bool solvable = cells <= search->engine->reach.max_cells;
    int first_depth = default_depth(search, question);
    if (search_solves(search->engine, question->position, question->tile, &(Limits){0}))
        first_depth = min(first_depth, DEPTH_BEFORE_A_QUICK_SOLVE);
    int depth = solvable ? first_depth : cells - 2;

    Control deadline;
    control_init_timed(&deadline, search->control, limits->seconds);
    Search timed = *search;
    timed.control = &deadline;
    if (!open_cache(&timed, limits, (depth <= 3 ? 2 : solvable ? 16 : 256) * MEBIBYTE))
        return STATUS_OUT_OF_MEMORY;
    if (question->tile == NO_TILE)
        value_in_time(&timed, question, search->control, depth);
    else
        rank_in_time(&timed, question, first_depth, depth);
    cache_free(&timed.cache);
    return solvable ? solve(&timed, question, limits) : STATUS_OK;
}

bool search_solves(const Engine *engine, const Position *position, int tile, const Limits *limits)
{
    const int INSTANT_CELLS = 3; /* solved even with no time at all */
    const Rules *rules = engine->network.rules;
    const Outlook *outlook = &position->outlook;
    int cells = count(outlook->empty);
    if (limits->exact || limits->depth || limits->timed)
        return limits->exact || cells <= (limits->depth ? limits->depth + 1 : INSTANT_CELLS);
    /* One more cell is in reach when the draw is known, unless the ScrapYard is wide open. */
    bool one_more = tile != NO_TILE && !extra_scrapyard_cells(rules, outlook);
    return cells <= engine->reach.default_cells + one_more;
}

static Status answer(const Engine *engine, const Question *question, const Limits *limits,
                     Control *control, uint64_t *nodes)
{
    int cells = count(question->position->outlook.empty);
    bool solves = search_solves(engine, question->position, question->tile, limits);
    if (solves && cells > engine->reach.max_cells)
        return STATUS_OUT_OF_REACH;
    _Atomic uint64_t counted = 0;
    Search search = {
        .engine = engine, .control = control, .threads = limits->threads, .nodes = &counted};
    Status status = solves          ? solve(&search, question, limits)
                    : limits->timed ? answer_in_time(&search, question, limits)
                                    : estimate(&search, question, limits);
    *nodes += counted;
    return control_interrupted(control) ? STATUS_INTERRUPTED : status;
}

static void share_verdict(Ranking *ranking, int searched_cell, int cell)
{
    const Move *searched = ranking->moves;
    while (searched->cell != searched_cell)
        searched++;
    ranking->moves[ranking->count++] = (Move){cell, searched->verdict, searched->passed_over};
}

static void add_equal_cells(const Rules *rules, const Outlook *outlook, Ranking *ranking)
{
    CellSet spare = outlook->empty & ~outlook_active_cells(rules, outlook);
    FOR_EACH (cell, spare & (spare - 1))
        share_verdict(ranking, first(spare), cell);
    FOR_EACH (cell, ranking_mirrored_cells(rules, outlook))
        share_verdict(ranking, rules->cell_opposite[cell], cell);
    ranking_sort(ranking);
}

static void choose(const Engine *engine, const Position *position, int tile, Control *control,
                   Ranking *ranking, uint64_t *nodes)
{
    _Atomic uint64_t counted = 0;
    Search search = {.engine = engine, .control = control, .threads = 1, .nodes = &counted};
    ranking->moves[0] = deepening_choose(&search, position, tile);
    ranking->count = 1;
    *nodes += counted;
}

Status search_rank(const Engine *engine, const Position *position, int tile, const Limits *limits,
                   Control *control, Ranking *ranking, uint64_t *nodes)
{
    if (limits->only_best && limits->depth == 1 && !search_solves(engine, position, tile, limits)) {
        choose(engine, position, tile, control, ranking, nodes);
        return STATUS_OK;
    }
    Question question = {.position = position, .tile = tile, .ranking = ranking};
    Status status = answer(engine, &question, limits, control, nodes);
    if (status == STATUS_OK)
        add_equal_cells(engine->network.rules, &position->outlook, ranking);
    return status;
}

Status search_value(const Engine *engine, const Position *position, const Limits *limits,
                    Control *control, Verdict *verdict, uint64_t *nodes)
{
    Question question = {.position = position, .tile = NO_TILE, .verdict = verdict};
    return answer(engine, &question, limits, control, nodes);
}
