#include "tiles/search/lookahead.h"

#include <math.h>
#include <string.h>

#include "common/platform/random.h"
#include "tiles/exact/ceiling.h"
#include "tiles/exact/exact.h"
#include "tiles/rules/play.h"

/* The replies that are followed further, by their evaluations in points. */
static const Shortlist DEEPENED = {.most = 2, .margin = .6};

/* In a sampled last draw, one tile in this many is tried on more than its most promising cell. */
enum { TILES_PER_SHORTLIST = 4 };

/* The last draw of a deep search is one of thousands, so the noise of a sample averages out. */
typedef enum { WHOLE, SAMPLED } LastDraw;

static double expect(Lookahead *lookahead, const Position *position, int depth, LastDraw last_draw);

void lookahead_init(Lookahead *lookahead, const Engine *engine, const Cache *cache,
                    Control *control)
{
    /* Field by field: the activations are large, and need no clearing. */
    activations_forget(&lookahead->activations[0]);
    activations_forget(&lookahead->activations[1]);
    lookahead->working = 0;
    lookahead->engine = engine;
    lookahead->tuning = &engine->tuning;
    lookahead->cache = cache;
    lookahead->control = control;
    lookahead->nodes = 0;
    lookahead->stopped = false;
}

/* The kind of search goes in the key, in bits that no cell uses. */
static Outlook cache_key(const Position *position, int depth, LastDraw last_draw)
{
    Outlook key = position->outlook;
    key.empty |= (CellSet)(2 * depth - (depth == 1 && last_draw == WHOLE)) << MAX_CELLS;
    return key;
}

static bool recall(const Lookahead *lookahead, const Outlook *key, float *to_come)
{
    uint64_t word;
    if (!cache_find(lookahead->cache, key, &word))
        return false;
    uint32_t bits = (uint32_t)word;
    memcpy(to_come, &bits, sizeof bits);
    return true;
}

static void remember(const Lookahead *lookahead, const Outlook *key, float to_come)
{
    uint32_t bits;
    memcpy(&bits, &to_come, sizeof bits);
    if (!lookahead->stopped)
        cache_store(lookahead->cache, key, bits);
}

static bool is_settled(const Outlook *outlook)
{
    return !outlook_open_lines(outlook) && !outlook_open_rays(outlook);
}

/* No less than the points to come. Far from the end it only keeps out a wild network's infinities.
 */
static float most_to_come(const Engine *engine, const Outlook *outlook)
{
    int cells = count(outlook->empty);
    if (cells > SOLVER_MAX_CELLS)
        return 1e4f;
    Total ceiling = ceiling_of(engine->network.rules, &engine->orders, outlook, cells);
    return (float)((double)ceiling / (double)engine->orders.all[cells]);
}

/* Points are never lost. */
static double bounded(const Engine *engine, const Outlook *outlook, double banked, double value)
{
    if (is_settled(outlook))
        return banked;
    return fmin(fmax(value, banked), banked + most_to_come(engine, outlook));
}

double engine_within_bounds(const Engine *engine, const Position *position, double value)
{
    return bounded(engine, &position->outlook, position_banked(position), value);
}

double lookahead_evaluate(Lookahead *lookahead, const Position *position)
{
    const Rules *rules = lookahead->engine->network.rules;
    const Outlook *outlook = &position->outlook;
    double banked = position_banked(position);
    lookahead->nodes++;
    if (is_settled(outlook))
        return banked;
    if (count(outlook->empty) == 1)
        return banked + (double)exact_last_cell(rules, position) / count(outlook->bag);
    float to_come;
    if (!recall(lookahead, outlook, &to_come)) {
        to_come = network_value(&lookahead->engine->network, outlook,
                                &lookahead->activations[lookahead->working]);
        to_come = (float)bounded(lookahead->engine, outlook, 0, to_come);
        remember(lookahead, outlook, to_come);
    }
    return banked + to_come;
}

int lookahead_evaluate_cells(Lookahead *lookahead, const Position *position, int tile,
                             CellSet cells, Candidate *candidates)
{
    int index = 0, best = 0;
    FOR_EACH (cell, cells) {
        Position next;
        position_play(lookahead->engine->network.rules, position, tile, cell, &next);
        candidates[index] = (Candidate){cell, lookahead_evaluate(lookahead, &next)};
        if (candidates[index].value > candidates[best].value)
            best = index;
        index++;
    }
    return best;
}

void lookahead_score_moves(Lookahead *lookahead, const Position *position, MoveScores *scores)
{
    lookahead->working ^=
        activations_hold(&lookahead->activations[!lookahead->working], &position->outlook);
    network_score_moves(&lookahead->engine->network, &position->outlook,
                        &lookahead->activations[lookahead->working], scores);
}

int lookahead_list_by_score(const Lookahead *lookahead, const Position *position,
                            const MoveScores *scores, int tile, CellSet cells,
                            Candidate *candidates)
{
    float move_scores[MAX_CELLS];
    int row = 0, total = 0;
    move_scores_for_tile(lookahead->engine->network.rules, &position->outlook, scores, tile,
                         move_scores);
    FOR_EACH (cell, scores->cells) {
        candidates[total] = (Candidate){cell, move_scores[row++]};
        total += has(cells, cell);
    }
    return total;
}

int lookahead_shortlist(Candidate *candidates, int length, Shortlist shortlist)
{
    int taken = 0;
    for (; taken < min(shortlist.most, length); taken++) {
        int best = taken;
        for (int i = taken + 1; i < length; i++)
            best = candidates[i].value > candidates[best].value ? i : best;
        Candidate chosen = candidates[best];
        if (taken && chosen.value < candidates[0].value - shortlist.margin)
            break;
        for (; best > taken; best--)
            candidates[best] = candidates[best - 1];
        candidates[taken] = chosen;
    }
    return taken;
}

static CellSet shortlisted_cells(Candidate *candidates, int length, Shortlist shortlist)
{
    CellSet cells = 0;
    for (int i = lookahead_shortlist(candidates, length, shortlist); i--;)
        cells |= bit(candidates[i].cell);
    return cells;
}

double lookahead_best(Lookahead *lookahead, const Position *position, const MoveScores *scores,
                      int tile, int depth)
{
    const Rules *rules = lookahead->engine->network.rules;
    Shortlist shortlist = lookahead->tuning->below_root;
    Candidate candidates[MAX_CELLS];
    if (depth == 1) {
        int best;
        lookahead_try_shortlist(lookahead, position, scores, tile, shortlist, candidates, &best);
        return candidates[best].value;
    }
    int total =
        lookahead_list_by_score(lookahead, position, scores, tile, scores->cells, candidates);
    CellSet cells = shortlisted_cells(candidates, total, shortlist);
    if (count(cells) > 1) {
        lookahead_evaluate_cells(lookahead, position, tile, cells, candidates);
        cells = shortlisted_cells(candidates, count(cells), DEEPENED);
    }
    double best = -INFINITY;
    FOR_EACH (cell, cells) {
        Position next;
        position_play(rules, position, tile, cell, &next);
        best = fmax(best, expect(lookahead, &next, depth - 1, SAMPLED));
    }
    return best;
}

int lookahead_try_shortlist(Lookahead *lookahead, const Position *position,
                            const MoveScores *scores, int tile, Shortlist shortlist,
                            Candidate *candidates, int *best)
{
    int total =
        lookahead_list_by_score(lookahead, position, scores, tile, scores->cells, candidates);
    int length = lookahead_shortlist(candidates, total, shortlist);
    *best = 0;
    for (int i = 0; i < length; i++) {
        lookahead_evaluate_cells(lookahead, position, tile, bit(candidates[i].cell),
                                 &candidates[i]);
        *best = candidates[i].value > candidates[*best].value ? i : *best;
    }
    return length;
}

/* Estimates the sum of lookahead_best() at depth 1, without bias: what other cells gain on the
 * most promising one is found for a few tiles, and added for all. The bag picks those, so that
 * rival moves are judged on the same. */
static double sample_last_draw(Lookahead *lookahead, const Position *position,
                               const MoveScores *scores)
{
    TileSet bag = position->outlook.bag;
    Random random = random_stream(bag, 0);
    int place = random_below(&random, TILES_PER_SHORTLIST);
    double sum = 0;
    FOR_EACH (tile, bag) {
        Candidate cells[MAX_CELLS];
        bool is_sampled = place++ % TILES_PER_SHORTLIST == 0;
        Shortlist shortlist = is_sampled ? lookahead->tuning->below_root : ONLY_THE_BEST;
        int best;
        lookahead_try_shortlist(lookahead, position, scores, tile, shortlist, cells, &best);
        sum += cells[0].value + TILES_PER_SHORTLIST * (cells[best].value - cells[0].value);
    }
    return sum;
}

/* What the network misjudges in a position it mostly misjudges a move later too, so the correction
 * that one more draw brings would go on, fading, over the draws after it. Returns their sum as a
 * multiple of the first, fitted to the gaps between the two best moves as games went on. */
static double later_corrections(const Lookahead *lookahead, int empty_cells, LastDraw last_draw)
{
    const Network *network = &lookahead->engine->network;
    bool same_phase =
        shape_phase(network->rules, empty_cells) == shape_phase(network->rules, empty_cells - 1);
    double most = same_phase ? lookahead->tuning->most_carried
                             : lookahead->tuning->most_carried_across_phases;
    double share = last_draw == WHOLE ? lookahead->tuning->carried_at_depth_two : 1;
    return empty_cells <= 2 ? 0 : share * fmin(.25 + .08 * empty_cells, most);
}

/* The points to come from a position with none banked. */
static double expect_unbanked(Lookahead *lookahead, const Position *position, int depth,
                              LastDraw last_draw)
{
    double evaluation = depth == 1 ? lookahead_evaluate(lookahead, position) : 0, sum = 0;
    MoveScores scores;
    lookahead_score_moves(lookahead, position, &scores);
    if (depth == 1 && last_draw == SAMPLED)
        sum = sample_last_draw(lookahead, position, &scores);
    else
        FOR_EACH (tile, position->outlook.bag)
            sum += lookahead_best(lookahead, position, &scores, tile, depth);
    double mean = sum / count(position->outlook.bag);
    if (depth > 1)
        return mean;
    return fmax(0,
                mean + (mean - evaluation) *
                           later_corrections(lookahead, count(position->outlook.empty), last_draw));
}

static double expect(Lookahead *lookahead, const Position *position, int depth, LastDraw last_draw)
{
    if (depth == 0 || count(position->outlook.empty) <= 1)
        return lookahead_evaluate(lookahead, position);
    if (lookahead->stopped || (lookahead->stopped = control_should_stop(lookahead->control)))
        return 0;
    Outlook key = cache_key(position, depth, last_draw);
    float to_come;
    if (!recall(lookahead, &key, &to_come)) {
        /* Searched from a zero score, so that what is cached is rounded alike whoever asks. */
        Position bare = *position;
        bare.line_points = (int16_t)(bare.line_points - position_banked(position));
        to_come = (float)expect_unbanked(lookahead, &bare, depth, last_draw);
        remember(lookahead, &key, to_come);
    }
    return position_banked(position) + (double)to_come;
}

double lookahead_expect(Lookahead *lookahead, const Position *position, int depth)
{
    return expect(lookahead, position, depth, WHOLE);
}
