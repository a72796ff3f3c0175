#include "tiles/table/deals.h"

#include "common/platform/random.h"

static void shuffle(Random *random, uint8_t *items, size_t length)
{
    for (; length > 1; length--) {
        int other = random_below(random, (int)length);
        uint8_t item = items[length - 1];
        items[length - 1] = items[other];
        items[other] = item;
    }
}

void deals_draw(TileSet bag, size_t deal, uint8_t *tiles)
{
    uint8_t circle[MAX_TILES], offsets[MAX_TILES];
    size_t size = 0;
    FOR_EACH (tile, bag) {
        offsets[size] = (uint8_t)size;
        circle[size++] = (uint8_t)tile;
    }
    size_t square = deal / size, second = 1 + square % (size - 1);
    Random of_pairs = random_stream(bag, square / (size - 1)), later = random_stream(~bag, square);
    shuffle(&of_pairs, circle, size);
    offsets[second] = 1;
    offsets[1] = (uint8_t)second;
    shuffle(&later, offsets + 2, size - 2);
    for (size_t turn = 0; turn < size; turn++)
        tiles[turn] = circle[(deal + offsets[turn]) % size];
}
