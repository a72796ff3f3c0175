#include "tiles/search/depth_one.h"

#include <math.h>

#include "tiles/rules/play.h"

/* Fills `candidates` by falling move score, and returns how many of them are to be evaluated. */
static int list_promising(Lookahead *lookahead, const Position *position, int tile,
                          Candidate *candidates)
{
    const Rules *rules = lookahead->engine->network.rules;
    MoveScores scores;
    lookahead_score_moves(lookahead, position, &scores);
    int total = lookahead_list_by_score(lookahead, position, &scores, tile,
                                        ranking_cells(rules, &position->outlook), candidates);
    return lookahead_shortlist(candidates, total, lookahead->tuning->depth_one);
}

/* Replaces each move score by the move's merit, and returns the best; among equals the lowest cell,
 * as in a ranking. The move score is a second opinion with errors of its own, so the two together
 * choose better than the evaluation alone. */
static Candidate weigh(Lookahead *lookahead, const Position *position, int tile,
                       Candidate *candidates, int length)
{
    Candidate best = {0, -INFINITY};
    double best_score = candidates->value;
    for (Candidate *next = candidates; next < candidates + length; next++) {
        Position after;
        position_play(lookahead->engine->network.rules, position, tile, next->cell, &after);
        double doubt = lookahead->tuning->move_score_worth * (best_score - next->value);
        next->value = fmax(lookahead_evaluate(lookahead, &after) - doubt, position_banked(&after));
        if (next->value > best.value || (next->value == best.value && next->cell < best.cell)) {
            best = *next;
            lookahead_keep(lookahead); /* for the next turn to start from */
        }
    }
    return best;
}

Candidate depth_one_choose(Lookahead *lookahead, const Position *position, int tile)
{
    Candidate candidates[MAX_CELLS];
    int promising = list_promising(lookahead, position, tile, candidates);
    return weigh(lookahead, position, tile, candidates, promising);
}

void depth_one_rank(Lookahead *lookahead, const Position *position, int tile, Ranking *ranking)
{
    const Tuning *tuning = lookahead->tuning;
    Candidate candidates[MAX_CELLS];
    int promising = list_promising(lookahead, position, tile, candidates);
    double best_score = candidates->value;
    Candidate best = weigh(lookahead, position, tile, candidates, promising);
    ranking->count = count(ranking_cells(lookahead->engine->network.rules, &position->outlook));
    for (Candidate *next = candidates + promising; next < candidates + ranking->count; next++) {
        double behind = fmin(best_score - next->value, tuning->depth_one.margin);
        lookahead_evaluate_cells(lookahead, position, tile, bit(next->cell), next);
        next->value = fmin(next->value, best.value - tuning->move_score_worth * behind);
    }
    for (int i = 0; i < ranking->count; i++)
        ranking->moves[i] = (Move){
            candidates[i].cell, {candidates[i].value, 1, false}, candidates[i].cell != best.cell};
    ranking_sort(ranking);
}
