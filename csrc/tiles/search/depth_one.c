#include "tiles/search/depth_one.h"

#include <math.h>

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

/* Returns the best, and the lowest cell among equals, as in a ranking. The move score is a second
 * opinion with errors of its own, so the two together choose better than the evaluation alone. */
static Candidate evaluate(Lookahead *lookahead, const Position *position, int tile,
                          Candidate *candidates, int length)
{
    Candidate best = {0};
    double most_merit = -INFINITY;
    /* The likeliest move comes last, as the next turn can then start from its evaluation. */
    for (Candidate *next = candidates + length; next-- > candidates;) {
        double merit = lookahead->tuning->move_score_worth * next->value;
        lookahead_evaluate_cells(lookahead, position, tile, bit(next->cell), next);
        merit += next->value;
        if (merit > most_merit || (merit == most_merit && next->cell < best.cell)) {
            best = *next;
            most_merit = merit;
        }
    }
    return best;
}

Candidate depth_one_choose(Lookahead *lookahead, const Position *position, int tile)
{
    Candidate candidates[MAX_CELLS];
    int promising = list_promising(lookahead, position, tile, candidates);
    return evaluate(lookahead, position, tile, candidates, promising);
}

void depth_one_rank(Lookahead *lookahead, const Position *position, int tile, Ranking *ranking)
{
    Candidate candidates[MAX_CELLS];
    int total = count(ranking_cells(lookahead->engine->network.rules, &position->outlook));
    int promising = list_promising(lookahead, position, tile, candidates);
    Candidate best = evaluate(lookahead, position, tile, candidates, promising);
    evaluate(lookahead, position, tile, candidates + promising, total - promising);
    for (int i = 0; i < total; i++)
        ranking->moves[i] = (Move){candidates[i].cell,
                                   {fmin(candidates[i].value, best.value), 1, false},
                                   candidates[i].cell != best.cell};
    ranking->count = total;
    ranking_sort(ranking);
}
