#include "tiles/table/estimate.h"

#include <math.h>

#include "tiles/table/playouts.h"
#include "tiles/table/smoothing.h"

/* The fitted numbers here come from the tables that benchmarks/chances.py makes with seeds 1 to 8.
 * The gains are rounded least-squares fits to its exact chances. The errors are set so that the
 * margins hold those, and its play-outs, about 19 times in 20. */

static const double Z_95 = 1.96, LEAST_ERROR = .001;

/* The variance of a count over Latin squares, and that of a smoothed share, as parts of that of a
 * plain count. A borrowed spread is as good as one from so many deals. */
static const double LATIN_NOISE = .8, SMOOTHED_NOISE = .15, BORROWED_DEALS = 8;

/* What playing for the aim gains within the horizon, as a part of p (1 - p). It counts as so many
 * deals beside what is seen. */
static const double USUAL_GAIN = .1, USUAL_GAIN_DEALS = 24;

/* What it gains in the turns before, by how many there are. Exact chances reach no further back, so
 * more turns are given no more. */
enum { MEASURED_TURNS = 3 };
static const struct {
    double of_gain; /* a part of the gain within the horizon */
    double
        of_ties; /* for a board that ties with the leader: it can choose when to leave the copy */
    double of_target; /* times sqrt(p (1 - p)) (1 - p), as a long shot needs an early start */
} EARLIER_GAINS[MEASURED_TURNS] = {{.41, 0, .009}, {.59, .014, .018}, {.7, .028, .027}};

/* The errors of those three, as parts of them; and that of play-outs for each such turn, as a part
 * of sqrt(p (1 - p)). */
static const double GAIN_ERROR = .3, TIE_ERROR = .8, TARGET_ERROR = .5, PLAY_ERROR = .013;

typedef struct {
    double value, variance;
} Opinion;

static double doubt_of(double chance) { return fmax(chance * (1 - chance), 0); }

static double square(double x) { return x * x; }

double estimate_smooth_deals(int cells, int bag)
{
    /* Scores spread the more evenly, the more of the bag is yet to be drawn. */
    return 2500 * square(square((double)cells / bag));
}

/* The part of all orders of the draws before the horizon that the deals have not covered. */
static double unseen(const Race *race)
{
    int turns = race->cells - HORIZON_CELLS;
    double orders = turns == 1 ? race->bag : turns == 2 ? race->bag * (race->bag - 1) : INFINITY;
    return fmax(1 - (double)race->deals / orders, 0);
}

/* The mean over the deals of the share for the mean, or of what the aim adds to it. */
static Opinion counted(const Race *race, bool gain)
{
    double deals = (double)race->deals, sum = 0, squares = 0;
    for (const Outcome *next = race->own.outcomes; next < race->own.outcomes + race->deals;
         next++) {
        double share = gain ? next->shares.for_aim - next->shares.for_mean : next->shares.for_mean;
        sum += share;
        squares += share * share;
    }
    /* As if one deal had gone the other way, so that deals which all agree claim no certainty. */
    double spread = LATIN_NOISE * fmax(squares - sum * sum / deals, 0) + !gain;
    return (Opinion){sum / deals, spread / square(deals) * unseen(race)};
}

/* `chance` is a guess at the truth, which may be further from certain than the smooth share. */
static Opinion smoothed(const Race *race, double shift, double deals, double chance)
{
    const double LEAST_DOUBT = .003;
    double share = smoothing_share(race, shift);
    double doubt = fmax(doubt_of(share), doubt_of(chance)) + LEAST_DOUBT;
    double weight = 1 / estimate_smooth_deals(race->cells, race->bag) + SMOOTHED_NOISE / deals;
    return (Opinion){share, doubt * weight};
}

static Opinion for_mean(const Race *race)
{
    Opinion count = counted(race, false);
    Opinion smooth = smoothed(race, 0, (double)race->deals, count.value);
    double trust = count.variance / (count.variance + smooth.variance);
    return (Opinion){count.value + trust * (smooth.value - count.value), trust * smooth.variance};
}

static double share_of_ties(const Race *race)
{
    double ties = 0;
    for (size_t deal = 0; race->rivals->outcomes && deal < race->deals; deal++) {
        int highest = INT16_MIN;
        for (int rival = 0; rival < race->rival_count; rival++)
            highest = max(highest, race->rivals[rival].outcomes[deal].score);
        ties += race->own.outcomes[deal].score == highest;
    }
    return ties / (double)race->deals;
}

static int measured_turns(const Race *race)
{
    return min(race->cells - HORIZON_CELLS, MEASURED_TURNS);
}

static Chance chance_of(const Race *race, Opinion opinion, size_t deals)
{
    double variance = opinion.variance + square(LEAST_ERROR) +
                      square(PLAY_ERROR) * measured_turns(race) * doubt_of(opinion.value);
    return (Chance){fmin(opinion.value, 1), Z_95 * sqrt(variance), deals};
}

/* `gain` is within the horizon. */
static Opinion with_gains(const Race *race, Opinion plain, Opinion gain, double ties)
{
    int turn = measured_turns(race) - 1;
    double earlier = EARLIER_GAINS[turn].of_gain * gain.value;
    double from_ties = EARLIER_GAINS[turn].of_ties * square(ties);
    double from_target =
        race->rivals->outcomes
            ? 0
            : EARLIER_GAINS[turn].of_target * sqrt(doubt_of(plain.value)) * (1 - plain.value);
    double error = GAIN_ERROR * earlier + TIE_ERROR * from_ties + TARGET_ERROR * from_target;
    return (Opinion){plain.value + gain.value + earlier + from_ties + from_target,
                     plain.variance + square(1 + EARLIER_GAINS[turn].of_gain) * gain.variance +
                         square(error)};
}

Chance estimate_for_mean(const Race *race) { return chance_of(race, for_mean(race), race->deals); }

Chance estimate_for_aim(const Race *race)
{
    Opinion plain = for_mean(race), gain = counted(race, true);
    double usual = USUAL_GAIN_DEALS * unseen(race), trust = usual / (usual + (double)race->deals);
    gain.value += trust * (USUAL_GAIN * doubt_of(plain.value) - gain.value);
    gain.variance *= 1 - trust;
    return chance_of(race, with_gains(race, plain, gain, share_of_ties(race)), race->deals);
}

Chance estimate_by_likeness(const Race *race, double shift)
{
    Opinion plain = smoothed(race, shift, BORROWED_DEALS, 0);
    plain.variance *= 2; /* the two spreads differ too */
    double gain = USUAL_GAIN * doubt_of(plain.value);
    return chance_of(race, with_gains(race, plain, (Opinion){gain, square(gain / 2)}, 0), 0);
}
