#include "tiles/search/deepening.h"

#include <math.h>

#include "tiles/rules/play.h"
#include "tiles/search/depth_one.h"

/* Up to this depth the runner-up is searched however far behind it is, so that its gap is good. */
enum { COURTESY_DEPTH = 3 };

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
    int reach = min(depth, COURTESY_DEPTH);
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

/* Searches the moves at the places in `chosen` to `depth`, and sorts the ranking again. */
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
    ranking_sort(ranking);
    return true;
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

static int count_contenders(const Ranking *ranking, int depth)
{
    double threshold = ranking->moves[0].verdict.value - contending_margin(depth);
    int contenders = 1;
    while (contenders < min(ranking->count, most_contenders(depth)) &&
           ranking->moves[contenders].verdict.value >= threshold)
        contenders++;
    return contenders;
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
        if (next_depth <= COURTESY_DEPTH)
            contenders = max(contenders, min(2, ranking->count));
        else if (isfinite(budget) && contenders == 1)
            break;
        contenders = (int)fmin(contenders, fmax(2, affordable));

        Ranking deeper = *ranking;
        for (uint64_t chosen = bit(contenders) - 1; chosen;) {
            if (!deepen(search, position, tile, next_depth, chosen, &deeper))
                return false;
            affordable -= count(chosen);
            chosen = overrated(&deeper, next_depth);
            /* Once the budget is spent, only the first place must be earned at this depth. */
            if (count(chosen) > affordable + 1)
                chosen &= 1;
        }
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

static void choose_for_draw(void *context, size_t index, int worker)
{
    (void)worker;
    Work *work = context;
    Lookahead lookahead;
    start_lookahead(work->search, &lookahead);
    work->values[index] = depth_one_choose(&lookahead, work->positions, work->tiles[index]).value;
    *work->search->nodes += lookahead.nodes;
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
