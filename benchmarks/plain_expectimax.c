/* The baseline for the exact solver: memoised expectimax, on the core's own positions and cache,
 * with no bounds, no merging of alike tiles or cells, and no short cut for the last cells. */
#include "tiles/cache.h"
#include "tiles/orders.h"

typedef struct {
    Rules rules;
    Orders orders;
    Cache cache;
} Plain;

static Total expect(const Plain *plain, const Position *position);

static Total after_move(const Plain *plain, const Position *position, int tile, int cell)
{
    Position next;
    position_play(&plain->rules, position, tile, cell, &next);
    Total earned = position_banked(&next) - position_banked(position);
    return earned * plain->orders.all[count(next.outlook.empty)] + expect(plain, &next);
}

static Total expect(const Plain *plain, const Position *position)
{
    uint64_t total = 0;
    if (!position->outlook.empty || cache_find(&plain->cache, &position->outlook, &total))
        return (Total)total;
    total = 0;
    FOR_EACH (tile, position->outlook.bag) {
        Total best = 0;
        FOR_EACH (cell, position->outlook.empty)
            best = larger(best, after_move(plain, position, tile, cell));
        total += (uint64_t)best;
    }
    cache_store(&plain->cache, &position->outlook, total);
    return (Total)total;
}

/* Fills values[cell] for each empty cell; false on bad input or when out of memory. */
bool plain_move_values(const char *game, const uint8_t *board, int tile, double *values)
{
    Plain plain;
    Position position;
    Control control;
    control_init(&control, NULL, NULL);
    if (!rules_init(&plain.rules, game) || !position_from_board(&plain.rules, board, &position) ||
        !cache_init(&plain.cache, (size_t)1 << 29, &control, 1))
        return false;
    orders_init(&plain.orders, &plain.rules);
    position_simplify(&plain.rules, &position);
    Total orders = plain.orders.all[count(position.outlook.empty) - 1];
    FOR_EACH (cell, position.outlook.empty)
        values[cell] = position_banked(&position) +
                       (double)after_move(&plain, &position, tile, cell) / (double)orders;
    cache_free(&plain.cache);
    return true;
}
