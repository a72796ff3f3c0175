#include "tiles/glance.h"

#include <math.h>

#include "tiles/ranking.h"

/* Fills `candidates` by falling promise, and returns how many of them are to be evaluated. */
static int list_promising(Lookahead *lookahead, const Position *position, int tile,
                          Candidate *candidates)
{
    const Rules *rules = lookahead->network->rules;
    MoveScores scores;
    lookahead_score_moves(lookahead, position, &scores);
    int total = lookahead_promise(lookahead, position, &scores, tile,
                                  ranking_cells(rules, &position->outlook), candidates);
    return lookahead_shortlist(candidates, total, rules->glance_cells, rules->glance_margin);
}

/* Returns the best, and the lowest cell among equals, as in a ranking. */
static Candidate evaluate(Lookahead *lookahead, const Position *position, int tile,
                          Candidate *candidates, int length)
{
    Candidate best = {.value = -INFINITY};
    /* The likeliest move comes last, as the next turn can then start from its evaluation. */
    for (Candidate *next = candidates + length; next-- > candidates;) {
        lookahead_evaluate_cells(lookahead, position, tile, bit(next->cell), next);
        if (next->value > best.value || (next->value == best.value && next->cell < best.cell))
            best = *next;
    }
    return best;
}

Candidate glance_choose(Lookahead *lookahead, const Position *position, int tile)
{
    Candidate candidates[MAX_CELLS];
    int promising = list_promising(lookahead, position, tile, candidates);
    return evaluate(lookahead, position, tile, candidates, promising);
}

void glance_at_all(Lookahead *lookahead, const Position *position, int tile, Candidate *candidates)
{
    int total = count(ranking_cells(lookahead->network->rules, &position->outlook));
    int promising = list_promising(lookahead, position, tile, candidates);
    Candidate best = evaluate(lookahead, position, tile, candidates, promising);
    evaluate(lookahead, position, tile, candidates + promising, total - promising);
    for (int i = promising; i < total; i++)
        candidates[i].value = fmin(candidates[i].value, nextafter(best.value, -INFINITY));
}
