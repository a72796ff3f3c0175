#include "tiles/search/deepening.h"

#include <math.h>

#include "tiles/rules/play.h"
#include "tiles/search/depth_one.h"

/* A ranking on a budget always gets this deep, and goes on only to settle a close choice. */
enum { LEAST_DEPTH = 3 };

/* Which moves earn a search to `depth`. Each depth moves the values less than the one before. */
static int most_contenders(int depth) { return depth == 2 ? 8 : 4; }
static double contending_margin(int depth) { return depth == 2 ? 5 : depth == 3 ? 2.5 : 1.5; }

double deepening_cost(const Rules *rules, const Position *position, int depth)
{
    /* Fitted to timings: the cells tried for each tile, the share of positions not met before in
     * another order, and the extra work in the opening, where many moves are about equal. */
    const double EVALUATED = 2, DEEPENED = 1.25, NEW_EARLY = .6, NEW_LATER = .4, OPENING = 2.5;
    const Outlook *outlook = &position->outlook;
    double cost = count(outlook_distinct_cells(rules, outlook)) +
                  count(outlook_open_lines(outlook) | outlook_open_rays(outlook)) + 8;
    for (int draw = 1; draw < depth; draw++)
        cost *= (count(outlook->bag) - draw) *
                (draw == 1 ? EVALUATED : DEEPENED * (draw < 4 ? NEW_EARLY : NEW_LATER));
    return cost * (1 + OPENING / (1 + count(rules->cells & ~outlook->empty)));
}

int deepening_reach(const Rules *rules, const Position *position, int depth, double budget)
{
    int reach = min(depth, LEAST_DEPTH);
    while (reach < depth && 2 * deepening_cost(rules, position, reach + 1) <= budget)
        reach++;
    return reach;
}

typedef struct {
    const Search *search;
    int depth, tile_count;
    uint8_t tiles[MAX_TILES];
    Position positions[MAX_CELLS];
    double values[MAX_CELLS * MAX_TILES];
} Work;

static void list_tiles(Work *work, TileSet bag)
{
    work->tile_count = 0;
    FOR_EACH (tile, bag)
        work->tiles[work->tile_count++] = (uint8_t)tile;
}

static double mean(const double *values, int length)
{
    double sum = 0;
    for (int i = 0; i < length; i++)
        sum += values[i];
    return sum / length;
}

static void start_lookahead(const Search *search, Lookahead *lookahead)
{
    lookahead_init(lookahead, search->engine, &search->cache, search->control);
}

static void search_move(void *context, size_t index, int worker)
{
    (void)worker;
    Work *work = context;
    Lookahead lookahead;
    start_lookahead(work->search, &lookahead);
    work->values[index] = lookahead_expect(&lookahead, &work->positions[index], work->depth - 1);
    *work->search->nodes += lookahead.nodes;
}

static void search_move_and_draw(void *context, size_t index, int worker)
{
    (void)worker;
    Work *work = context;
    const Position *position = &work->positions[index / (size_t)work->tile_count];
    Lookahead lookahead;
    MoveScores scores;
    start_lookahead(work->search, &lookahead);
    lookahead_score_moves(&lookahead, position, &scores);
    work->values[index] =
        lookahead_best(&lookahead, position, &scores, work->tiles[index % (size_t)work->tile_count],
                       work->depth - 1);
    *work->search->nodes += lookahead.nodes;
}

/* Searches the moves at the places in `chosen` to `depth`. The ranking is left unsorted. */
static bool deepen(const Search *search, const Position *position, int tile, int depth,
                   uint64_t chosen, Ranking *ranking)
{
    Work work;
    work.search = search;
    work.depth = depth;
    list_tiles(&work, position->outlook.bag & ~bit(tile));
    int index = 0;
    FOR_EACH (place, chosen)
        position_play(search->engine->network.rules, position, tile, ranking->moves[place].cell,
                      &work.positions[index++]);

    /* At depth 2 a single draw is too small a task. */
    int tasks_per_move = depth == 2 ? 1 : work.tile_count;
    if (!control_run(search->control, search->threads, (size_t)(index * tasks_per_move),
                     depth == 2 ? search_move : search_move_and_draw, &work))
        return false;
    index = 0;
    FOR_EACH (place, chosen)
        ranking->moves[place].verdict =
            (Verdict){mean(work.values + tasks_per_move * index++, tasks_per_move), depth, false};
    return true;
}

/* What the network misjudges after one move it mostly misjudges after the others too. So those left
 * behind follow the first `deepened` moves, or that error would be counted in their gaps. */
static void share_correction(const Search *search, const Position *position, int tile,
                             const Ranking *before, int deepened, Ranking *ranking)
{
    const Rules *rules = search->engine->network.rules;
    double correction = 0;
    for (int place = 0; place < deepened; place++)
        correction += ranking->moves[place].verdict.value - before->moves[place].verdict.value;
    correction *= search->engine->tuning.shared_correction / deepened;
    for (Move *move = ranking->moves + deepened; move < ranking->moves + ranking->count; move++) {
        Position next;
        position_play(rules, position, tile, move->cell, &next);
        move->verdict.value =
            engine_within_bounds(search->engine, &next, move->verdict.value + correction);
    }
}

/* The places of the moves that rank above one searched to `depth`, without having been. */
static uint64_t overrated(const Ranking *ranking, int depth)
{
    uint64_t shallow = 0, found = 0;
    for (int place = 0; place < ranking->count; place++)
        if (ranking->moves[place].verdict.depth < depth)
            shallow |= bit(place);
        else
            found = shallow;
    return found;
}

/* Sorts the ranking, and deepens any move that then ranks above a deeper one. */
static bool deepen_overrated(const Search *search, const Position *position, int tile, int depth,
                             double affordable, Ranking *ranking)
{
    for (;;) {
        ranking_sort(ranking);
        uint64_t chosen = overrated(ranking, depth);
        /* Once the budget is spent, only the first place must be earned at this depth. */
        if (count(chosen) > affordable + 1)
            chosen &= 1;
        if (!chosen)
            return true;
        if (!deepen(search, position, tile, depth, chosen, ranking))
            return false;
        affordable -= count(chosen);
    }
}

static int count_contenders(const Ranking *ranking, int depth)
{
    double threshold = ranking->moves[0].verdict.value - contending_margin(depth);
    int contenders = 1;
    while (contenders < min(ranking->count, most_contenders(depth)) &&
           ranking->moves[contenders].verdict.value >= threshold)
        contenders++;
    return contenders;
}

/* Whether the runner-up is deepened though it is not in contention, so that its gap is good. */
static bool earns_courtesy(const Ranking *ranking, int depth, double budget)
{
    return ranking->count > 1 && depth <= (isfinite(budget) ? 2 : LEAST_DEPTH);
}

static void evaluate_moves(const Search *search, const Position *position, int tile, int depth,
                           Ranking *ranking)
{
    Lookahead lookahead;
    start_lookahead(search, &lookahead);
    if (depth == 1) {
        depth_one_rank(&lookahead, position, tile, ranking);
    } else {
        Candidate candidates[MAX_CELLS];
        CellSet cells = ranking_cells(search->engine->network.rules, &position->outlook);
        lookahead_evaluate_cells(&lookahead, position, tile, cells, candidates);
        ranking->count = count(cells);
        for (int i = 0; i < ranking->count; i++)
            ranking->moves[i] = (Move){candidates[i].cell, {candidates[i].value, 1, false}, false};
        ranking_sort(ranking);
    }
    *search->nodes += lookahead.nodes;
}

bool deepening_rank(const Search *search, const Position *position, int tile, int depth,
                    double budget, Ranking *ranking)
{
    evaluate_moves(search, position, tile, depth, ranking);
    for (int next_depth = 2; next_depth <= depth; next_depth++) {
        double affordable =
            budget / deepening_cost(search->engine->network.rules, position, next_depth);
        int contenders = count_contenders(ranking, next_depth);
        if (earns_courtesy(ranking, next_depth, budget))
            contenders = max(contenders, 2);
        else if (next_depth > LEAST_DEPTH && isfinite(budget) && contenders == 1)
            break;
        contenders = (int)fmin(contenders, fmax(2, affordable));

        Ranking deeper = *ranking;
        if (!deepen(search, position, tile, next_depth, bit(contenders) - 1, &deeper))
            return false;
        share_correction(search, position, tile, ranking, contenders, &deeper);
        if (!deepen_overrated(search, position, tile, next_depth, affordable - contenders, &deeper))
            return false;
        *ranking = deeper;
    }
    return true;
}

static void rank_draw(void *context, size_t index, int worker)
{
    (void)worker;
    Work *work = context;
    Search alone = *work->search;
    Ranking ranking;
    alone.threads = 1;
    deepening_rank(&alone, work->positions, work->tiles[index], work->depth, INFINITY, &ranking);
    work->values[index] = ranking.moves[0].verdict.value;
}

Move deepening_choose(const Search *search, const Position *position, int tile)
{
    Lookahead lookahead;
    start_lookahead(search, &lookahead);
    Candidate best = depth_one_choose(&lookahead, position, tile);
    *search->nodes += lookahead.nodes;
    return (Move){best.cell, {best.value, 1, false}, false};
}

static void choose_for_draw(void *context, size_t index, int worker)
{
    (void)worker;
    Work *work = context;
    Move best = deepening_choose(work->search, work->positions, work->tiles[index]);
    work->values[index] = best.verdict.value;
}

bool deepening_value(const Search *search, const Position *position, int depth, Verdict *verdict)
{
    Work work;
    work.search = search;
    work.depth = depth;
    work.positions[0] = *position;
    list_tiles(&work, position->outlook.bag);
    if (!control_run(search->control, search->threads, (size_t)work.tile_count,
                     depth == 1 ? choose_for_draw : rank_draw, &work))
        return false;
    *verdict = (Verdict){mean(work.values, work.tile_count), depth, false};
    return true;
}
