#include "tiles/table/forecast.h"

#include <math.h>
#include <stdlib.h>

#include "tiles/rules/play.h"
#include "tiles/search/deepening.h"
#include "tiles/search/depth_one.h"
#include "tiles/table/bounds.h"
#include "tiles/table/race.h"

enum {
    FEWEST_DEALS = 24,
    RACE_DEALS = 192, /* with fewer, a race cannot tell two moves apart */
    DOUBLINGS = 3,    /* of the deals in a race, at most */
    MOST_DEALS = 1 << 15
};

/* Only a proof makes a chance 0 or 1. */
static const double DOUBT = 1e-6;

typedef struct {
    size_t first_deals, race_deals; /* no race when that is 0 */
} Effort;

static Effort effort_for(const Table *table, int cells, double work)
{
    const int TYPICAL_CHALLENGERS = 2;
    double affordable = work / rollouts_cost(cells) / (table->seats + TYPICAL_CHALLENGERS);
    size_t deals = (size_t)fmin(affordable, MOST_DEALS);
    if (deals < RACE_DEALS)
        return (Effort){(size_t)max((int)deals / 4, FEWEST_DEALS), 0};
    return (Effort){(size_t)max((int)deals >> DOUBLINGS, RACE_DEALS / 4), deals};
}

bool forecast_can_use_more(const Table *table, int cells, double work)
{
    return effort_for(table, cells, work).race_deals < MOST_DEALS;
}

static double in_doubt(double chance) { return fmin(fmax(chance, DOUBT), 1 - DOUBT); }

/* Rollouts play for the mean. This adds what the player will gain by playing for the aim instead,
 * which is most when the chance is even. */
static double with_later_gains(double chance)
{
    const double GAIN_WHEN_EVEN = .04;
    return chance + GAIN_WHEN_EVEN * 4 * chance * (1 - chance);
}

/* Rivals who have yet to place the player's last tile do so. */
static __attribute__((noinline)) void catch_up(const Search *search, Table *table)
{
    Lookahead lookahead;
    lookahead_init(&lookahead, search->engine, &NO_CACHE, search->control);
    for (int seat = 1; seat < table->seats; seat++) {
        Position *board = &table->boards[seat];
        FOR_EACH (tile, board->outlook.bag & ~table->boards[0].outlook.bag)
            position_play(lookahead.engine->network.rules, board, tile,
                          depth_one_choose(&lookahead, board, tile).cell, board);
    }
    *search->nodes += lookahead.nodes;
}

/* The first seat's chance, made 0 or 1 where no draws can change the result. */
static double settle(const Rules *rules, const DrawOrders *wishes, const Table *table,
                     double chance)
{
    int lowest_bar = table->target, highest_bar = table->target - 1;
    for (int seat = 1; seat < table->seats; seat++) {
        lowest_bar = max(lowest_bar, position_banked(&table->boards[seat]));
        highest_bar = max(highest_bar, bounds_highest(rules, wishes, &table->boards[seat]));
    }
    if (position_banked(table->boards) > highest_bar)
        return 1;
    if (bounds_highest(rules, wishes, table->boards) < lowest_bar)
        return 0;
    return in_doubt(with_later_gains(in_doubt(chance)));
}

Status forecast_moves(const Search *search, double work, const Table *table, int tile,
                      const Ranking *means, bool order_only, double *chances)
{
    const Rules *rules = search->engine->network.rules;
    Table after = *table;
    position_play(rules, table->boards, tile, means->moves[0].cell, after.boards);
    catch_up(search, &after);
    Effort effort = effort_for(table, count(after.boards[0].outlook.empty), work);
    double estimates[MAX_CELLS] = {0};
    if (effort.race_deals || !order_only) {
        Sampling sampling;
        if (!sampling_init(&sampling, search, &after,
                           effort.race_deals ? effort.race_deals : effort.first_deals))
            return STATUS_OUT_OF_MEMORY;
        bool finished =
            sampling_extend(&sampling, search, effort.first_deals) &&
            race_moves(search, &sampling, effort.race_deals, table->boards, tile, means, estimates);
        free(sampling.rollouts);
        if (!finished)
            return STATUS_INTERRUPTED;
    }
    DrawOrders wishes;
    bounds_init(&wishes);
    FOR_EACH (cell, table->boards[0].outlook.empty) {
        position_play(rules, table->boards, tile, cell, after.boards);
        chances[cell] = settle(rules, &wishes, &after, estimates[cell]);
    }
    return STATUS_OK;
}

Status forecast_seats(const Search *search, double work, const Table *table, double *chances)
{
    Table after = *table;
    catch_up(search, &after);
    Effort effort = effort_for(table, count(after.boards[0].outlook.empty), work);
    size_t deals = effort.race_deals ? effort.race_deals / 2 : effort.first_deals;
    Sampling sampling;
    if (!sampling_init(&sampling, search, &after, deals))
        return STATUS_OUT_OF_MEMORY;
    bool finished = sampling_extend(&sampling, search, deals);
    free(sampling.rollouts);
    if (!finished)
        return STATUS_INTERRUPTED;
    DrawOrders wishes;
    bounds_init(&wishes);
    chances[0] = settle(search->engine->network.rules, &wishes, &after, sampling.chances[0]);
    /* The rivals share the rest. */
    double rivals = 0;
    for (int seat = 1; seat < table->seats; seat++)
        rivals += in_doubt(sampling.chances[seat]);
    for (int seat = 1; seat < table->seats; seat++)
        chances[seat] = (1 - chances[0]) * in_doubt(sampling.chances[seat]) / rivals;
    return STATUS_OK;
}
