#include "tiles/table/smoothing.h"

#include <math.h>

/* The error of the search in the gap between two boards' means, in points. */
static const double SEARCH_ERROR = 1;

/* Of the deals in which the gap to one rival is not 0. Boards that are alike tie very often, and no
 * shift or blur may break those ties. */
typedef struct {
    double counted, believed; /* means */
} Centre;

static int gap_at(const Race *race, int rival, size_t deal)
{
    const Outcome *outcomes = race->rivals[rival].outcomes;
    return race->own.outcomes[deal].score - (outcomes ? outcomes[deal].score : 0);
}

static bool is_tie(const Race *race, int rival, size_t deal)
{
    return race->rivals[rival].outcomes && gap_at(race, rival, deal) == 0;
}

static Centre centre_of(const Race *race, int rival)
{
    double apart = 0, sum = 0, squares = 0;
    for (size_t deal = 0; deal < race->deals; deal++) {
        double gap = gap_at(race, rival, deal);
        apart += !is_tie(race, rival, deal);
        sum += gap;
        squares += gap * gap;
    }
    if (!apart)
        return (Centre){0, 0};
    const Runner *other = &race->rivals[rival];
    double counted = sum / apart, noise = (squares / apart - counted * counted) / apart;
    if (!other->outcomes) /* play-outs are weaker than the player, which no rival evens out */
        return (Centre){counted, race->own.mean - other->mean};
    double part = apart / (double)race->deals, error = SEARCH_ERROR / part;
    double searched = (race->own.mean - other->mean) / part;
    return (Centre){counted, counted + (searched - counted) * noise / (noise + error * error)};
}

/* Each deal is mixed with others, added and subtracted. That fills the gaps between the scores,
 * but keeps their variances and how they move together. */
double smoothing_share(const Race *race, double shift)
{
    const size_t PAIRS = 4096;
    size_t deals = race->deals, partners = (size_t)min((int)(PAIRS / deals) + 1, (int)deals - 1);
    /* More with few deals, and with many draws to come, which even the scores out. */
    double mixed = fmin((1 + race->cells / 5.) / sqrt((double)deals), .5);
    double own_part = sqrt(1 - mixed), other_part = sqrt(mixed), won = 0;
    Centre centres[MAX_SEATS];
    for (int rival = 0; rival < race->rival_count; rival++)
        centres[rival] = centre_of(race, rival);
    for (size_t deal = 0; deal < deals; deal++)
        for (size_t trial = 0; trial < 2 * partners; trial++) {
            size_t other = (deal + 1 + trial / 2 * (deals - 1) / partners) % deals;
            int level = 1; /* how many share the lead; 0 once the own board is behind */
            for (int rival = 0; level && rival < race->rival_count; rival++) {
                const Centre *centre = &centres[rival];
                double own = gap_at(race, rival, deal) - centre->counted;
                double added = (gap_at(race, rival, other) - centre->counted) * other_part;
                double lead = is_tie(race, rival, deal)    ? 0
                              : is_tie(race, rival, other) ? centre->believed + own
                                                           : centre->believed + own * own_part +
                                                                 (trial % 2 ? added : -added);
                lead += shift;
                level = lead < 0 ? 0 : level + (lead == 0);
            }
            won += level ? 1. / level : 0;
        }
    return won / (double)(2 * partners * deals);
}
