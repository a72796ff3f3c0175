/* The exact solver's check and baseline: memoised expectimax, on the core's own positions and
 * cache, with no bounds, no merging of alike tiles or cells, and no short cut for the last cells.
 */
#include "tiles/cache/cache.h"
#include "tiles/exact/totals.h"
#include "tiles/rules/play.h"

typedef struct {
    Rules rules;
    DrawOrders orders;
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

static Plain plain;

/* Starts with an empty cache. This is apart from solving so that it is not timed. */
bool plain_prepare(const RuleBook *book, size_t cache_bytes)
{
    Control control;
    control_init(&control, NULL, NULL);
    cache_free(&plain.cache);
    if (!rules_init(&plain.rules, book))
        return false;
    orders_init(&plain.orders, &plain.rules);
    return cache_init(&plain.cache, cache_bytes, &control, 1);
}

/* Fills values[cell] for each empty cell; false on bad input. */
bool plain_move_values(const uint8_t *board, int tile, double *values)
{
    Position position;
    if (!position_from_board(&plain.rules, board, &position))
        return false;
    position_simplify(&plain.rules, &position);
    Total orders = plain.orders.all[count(position.outlook.empty) - 1];
    FOR_EACH (cell, position.outlook.empty)
        values[cell] = position_banked(&position) +
                       (double)after_move(&plain, &position, tile, cell) / (double)orders;
    return true;
}
