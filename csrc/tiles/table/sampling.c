#include "tiles/table/sampling.h"

#include <stdlib.h>

#include "tiles/search/deepening.h"

bool sampling_init(Sampling *sampling, const Search *search, const Table *table, size_t most_deals)
{
    Lookahead lookahead;
    lookahead_init(&lookahead, search->engine, &NO_CACHE, search->control);
    *sampling = (Sampling){.table = *table, .rollouts = malloc(most_deals * sizeof(Rollout))};
    for (int seat = 0; seat < table->seats; seat++)
        sampling->means[seat] = lookahead_expect(&lookahead, &table->boards[seat], 1);
    *search->nodes += lookahead.nodes;
    return sampling->rollouts;
}

bool sampling_extend(Sampling *sampling, const Search *search, size_t deals)
{
    const Table *table = &sampling->table;
    if (!rollouts_play(search, table, (Deals){sampling->deals, deals}, sampling->rollouts))
        return false;
    sampling->deals = deals;
    int cells = count(table->boards[0].outlook.empty);
    spread_init(&sampling->spread, sampling->rollouts, deals, cells, sampling->means);
    spread_chances(&sampling->spread, 0, sampling->smooth);

    /* The network's means are worth more deals the longer a rollout is, and so the rougher. */
    double network_deals = cells * cells;
    for (int seat = 0; seat < table->seats; seat++) {
        double sum = network_deals * sampling->smooth[seat];
        for (size_t deal = 0; deal < deals; deal++)
            sum += sampling->rollouts[deal].chances[seat];
        sampling->chances[seat] = sum / (network_deals + (double)deals);
    }
    return true;
}

double sampling_chance_with(const Sampling *sampling, double extra)
{
    double smooth[MAX_SEATS];
    spread_chances(&sampling->spread, extra, smooth);
    return sampling->smooth[0] > 0 ? sampling->chances[0] * (smooth[0] / sampling->smooth[0]) : 0;
}
