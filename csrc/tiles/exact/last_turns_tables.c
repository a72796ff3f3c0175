#include "tiles/exact/last_turns_tables.h"

#include <assert.h>
#include <string.h>

#include "common/kernels/unrolling.h"
#include "common/platform/system.h"
#include "tiles/exact/ceiling.h"
#include "tiles/exact/lanes.h"
#include "tiles/rules/play.h"
#include "tiles/rules/scoring.h"

/* Each tile of the search's first bag has a lane. */
enum { LANES = 2 * VECTOR_LANES };
typedef uint32_t LaneSet;
_Static_assert((int)SOLVER_MAX_BAG <= (int)LANES, "each tile needs a lane");

/* tables_new() holds the rules to these. */
enum { MOST_FOR_TWO_TILES = 1500, LARGEST_LAST_BAG = 1 + MAX_TILES - MAX_CELLS };
_Static_assert(INT16_MAX >= MOST_FOR_TWO_TILES * LARGEST_LAST_BAG,
               "the difference of two sums must fit in a signed lane, and their sum in a lane");
_Static_assert(UINT16_MAX >= MOST_FOR_TWO_TILES * SOLVER_MAX_BAG, "as must a sum over any bag");

typedef union {
    _Alignas(64) Lanes halves[2];
    uint16_t of[LANES];
} ByLane;

/* Boards without their bag. Each table starts with one. */
typedef struct {
    Outlook key;
    uint32_t next_in_slot;
} Entry;

/* Two empty cells. */
typedef struct {
    Entry entry;
    uint32_t ceiling;         /* its Total with the first bag, which no part of that bag exceeds */
    uint8_t column[LANES][2]; /* [the tile on the other cell][the cell] */
    /* [cell]: what a tile there makes with all the others on the other cell. The rest are the
     * columns: what it makes with one of them. */
    ByLane rows[];
} Pair;

/* What a tile does on one of three cells. */
typedef struct {
    uint32_t pair;    /* 0 until it is needed */
    uint32_t ceiling; /* the pair's, which then need not be fetched */
    uint16_t earned;
    uint8_t tile, cell;
} Step;

/* Three empty cells. */
typedef struct {
    Entry entry;
    Position position;
    int cell_count, group_count;
    uint8_t step[LANES][TABLE_CELLS + 1];
    LaneSet groups[LANES]; /* of tiles that are alike on every cell */
    Step steps[];
} Triple;

enum {
    LARGEST_PAIR = sizeof(Pair) + (2 + 2 * SOLVER_MAX_BAG) * sizeof(ByLane),
    LARGEST_TRIPLE = sizeof(Triple) + TABLE_CELLS * LANES * sizeof(Step) + sizeof(ByLane),
    MOST_FOR_A_POSITION = LARGEST_TRIPLE + TABLE_CELLS * SOLVER_MAX_BAG * LARGEST_PAIR,
    FEWEST_BYTES = 1 << 19,
    BYTES_PER_SLOT = 512
};
_Static_assert(MOST_FOR_A_POSITION < FEWEST_BYTES * 7 / 8, "one position must always fit");

/* Tables are found by their offset from here, in units of a ByLane; 0 stands for none. */
struct Tables {
    const Rules *rules;
    bool has_avx2;
    TileSet bag;
    uint8_t lane[MAX_TILES];
    ByLane all, single[LANES]; /* all bits set in the lanes of every tile, and of each */
    size_t used, size;         /* in units */
    size_t slot_count, restarts;
    uint32_t slots[];
};

/* Tiles that do the same on one cell. */
typedef struct {
    int count;
    uint8_t example[LANES], size[LANES];
    uint8_t of_lane[LANES];
    LaneSet lanes[LANES];
} Classes;

static size_t units(size_t bytes) { return (bytes + sizeof(ByLane) - 1) / sizeof(ByLane); }
static void *table_at(Tables *tables, uint32_t offset) { return (ByLane *)tables + offset; }

static void start_afresh(Tables *tables)
{
    size_t slot_bytes = tables->slot_count * sizeof(uint32_t);
    memset(tables->slots, 0, slot_bytes);
    tables->used = units(sizeof(Tables) + slot_bytes);
}

Tables *tables_new(const Rules *rules, const Kernel *kernel, TileSet bag, size_t bytes)
{
    assert(count(bag) <= SOLVER_MAX_BAG && 1 + rules->spare_tiles <= LARGEST_LAST_BAG);
    assert(2 * ceiling_of_lines_for_a_tile(rules) + MAX_BONUS_TILES * 2 * bonus_half_value(GOLD) +
               SYMBOLS * MAX_LINE_LENGTH * RAY_POINTS_PER_TILE + SCRAPYARD_PENALTY <=
           MOST_FOR_TWO_TILES);
    size_t size = (bytes < FEWEST_BYTES ? FEWEST_BYTES : bytes) / sizeof(ByLane);
    Tables *tables = memory_aligned(_Alignof(ByLane), size * sizeof(ByLane));
    if (!tables)
        return NULL;
    *tables = (Tables){.rules = rules,
                       .has_avx2 = kernel->has_avx2,
                       .bag = bag,
                       .size = size,
                       .slot_count = size * sizeof(ByLane) / BYTES_PER_SLOT};
    FOR_EACH (tile, bag)
        tables->lane[tile] = (uint8_t)count(bag & (bit(tile) - 1));
    for (int lane = 0; lane < count(bag); lane++)
        tables->all.of[lane] = tables->single[lane].of[lane] = UINT16_MAX;
    start_afresh(tables);
    return tables;
}

static void classify(const Tables *tables, const Outlook *outlook, int cell, Classes *classes)
{
    const Rules *rules = tables->rules;
    TileSet continuing[DIRECTIONS];
    for (int direction = 0; direction < DIRECTIONS; direction++)
        continuing[direction] = outlook_fitting_tiles(rules, outlook, cell, direction);
    TileSet useful_bonus = rules->bonus_tiles & ((continuing[0] & continuing[1]) |
                                                 (continuing[2] & (continuing[0] | continuing[1])));
    bool symbols_matter = outlook_open_rays(outlook) & rules->cell_lines[cell];

    classes->count = 0;
    memset(classes->of_lane, 0, sizeof classes->of_lane);
    for (TileSet rest = tables->bag; rest; classes->count++) {
        /* A bonus tile stands for no other, as it may be in play on another cell. */
        TileSet plain = rest & ~rules->bonus_tiles;
        int tile = first(plain ? plain : rest);
        TileSet members = plain ? rest & ~useful_bonus : bit(tile);
        for (int direction = 0; direction < DIRECTIONS; direction++)
            members &= has(continuing[direction], tile)
                           ? rules->rank_tiles[direction][tile_rank(tile, direction)]
                           : ~continuing[direction];
        if (symbols_matter)
            members &= rules->symbol_tiles[rules->tile_symbol[tile]];
        LaneSet lanes = 0;
        FOR_EACH (member, members) {
            classes->of_lane[tables->lane[member]] = (uint8_t)classes->count;
            lanes |= (LaneSet)bit(tables->lane[member]);
        }
        classes->lanes[classes->count] = lanes;
        classes->example[classes->count] = (uint8_t)tile;
        classes->size[classes->count] = (uint8_t)count(members);
        rest &= ~members;
    }
}

/* Returns its size in bytes, as does the next. */
static size_t tabulate_pair(const Tables *tables, const Position *position, void *table)
{
    Pair *pair = table;
    CellSet empty = position->outlook.empty;
    int cells[2] = {first(empty), first(empty & (empty - 1))};
    Classes classes[2];
    for (int side = 0; side < 2; side++)
        classify(tables, &position->outlook, cells[side], &classes[side]);

    uint16_t earned[LANES][LANES];
    for (int y = 0; y < classes[0].count; y++) {
        Position half = *position;
        score_placement(tables->rules, &half, classes[0].example[y], cells[0]);
        for (int z = 0; z < classes[1].count; z++) {
            Position end = half;
            score_placement(tables->rules, &end, classes[1].example[z], cells[1]);
            earned[y][z] = (uint16_t)(position_banked(&end) - position_banked(position));
        }
    }

    int rows = 2;
    for (int side = 0; side < 2; side++) {
        const Classes *own = &classes[side], *other = &classes[!side];
        ByLane sums = {0};
        for (int lane = 0; lane < LANES; lane++)
            pair->column[lane][side] = (uint8_t)(rows + other->of_lane[lane]);
        for (int theirs = 0; theirs < other->count; theirs++) {
            ByLane column = {0};
            for (int ours = 0; ours < own->count; ours++) {
                uint16_t points = side ? earned[theirs][ours] : earned[ours][theirs];
                for (int lane = 0; lane < LANES; lane++)
                    column.of[lane] |= own->of_lane[lane] == (uint8_t)ours ? points : 0;
            }
            /* A tile does not follow itself. */
            for (int lane = 0; lane < LANES; lane++)
                sums.of[lane] +=
                    (uint16_t)(column.of[lane] *
                               (other->size[theirs] - (other->of_lane[lane] == (uint8_t)theirs)));
            pair->rows[rows++] = column;
        }
        pair->rows[side] = sums;
    }
    pair->ceiling = 0;
    for (int lane = 0; lane < count(tables->bag); lane++)
        pair->ceiling += (uint32_t)max(pair->rows[0].of[lane], pair->rows[1].of[lane]);
    return sizeof(Pair) + (size_t)rows * sizeof(ByLane);
}

static size_t tabulate_triple(const Tables *tables, const Position *position, void *table)
{
    Triple *triple = table;
    Classes classes[TABLE_CELLS];
    int cells = 0, steps = 0;
    triple->position = *position;
    FOR_EACH (cell, outlook_distinct_cells(tables->rules, &position->outlook)) {
        Classes *own = &classes[cells];
        classify(tables, &position->outlook, cell, own);
        for (int lane = 0; lane < LANES; lane++)
            triple->step[lane][cells] = (uint8_t)(steps + own->of_lane[lane]);
        for (int i = 0; i < own->count; i++)
            triple->steps[steps++] = (Step){.tile = own->example[i], .cell = (uint8_t)cell};
        cells++;
    }
    triple->cell_count = cells;
    triple->group_count = 0;
    for (LaneSet rest = (LaneSet)(bit(count(tables->bag)) - 1); rest;) {
        LaneSet group = rest;
        for (int i = 0; i < cells; i++)
            group &= classes[i].lanes[classes[i].of_lane[first(rest)]];
        triple->groups[triple->group_count++] = group;
        rest &= ~group;
    }
    return sizeof(Triple) + (size_t)steps * sizeof(Step);
}

static uint32_t find_table(Tables *tables, const Position *position)
{
    /* Which cells are spare does not matter, only how many there are. */
    Outlook key = position->outlook;
    int cells = count(key.empty);
    key.empty = outlook_active_cells(tables->rules, &key);
    key.bag = (TileSet)cells;
    uint32_t *slot = &tables->slots[outlook_slot(&key, tables->slot_count)];
    for (uint32_t offset = *slot; offset;) {
        const Entry *entry = table_at(tables, offset);
        if (memcmp(&entry->key, &key, sizeof key) == 0)
            return offset;
        offset = entry->next_in_slot;
    }
    uint32_t offset = (uint32_t)tables->used;
    Entry *entry = table_at(tables, offset);
    *entry = (Entry){key, *slot};
    tables->used += units((cells == 2 ? tabulate_pair : tabulate_triple)(tables, position, entry));
    return *slot = offset;
}

static void complete_step(Tables *tables, const Triple *triple, Step *step)
{
    Position next = triple->position;
    score_placement(tables->rules, &next, step->tile, step->cell);
    next.outlook.bag = tables->bag; /* nothing may be forgotten that another bag would need */
    position_forget_settled(tables->rules, &next);
    step->earned = (uint16_t)(position_banked(&next) - position_banked(&triple->position));
    step->pair = find_table(tables, &next);
    step->ceiling = ((const Pair *)table_at(tables, step->pair))->ceiling;
}

/* The tiles of the first bag that have left it. */
typedef struct {
    uint8_t lanes[LANES];
    int count;
} Missing;

INLINED uint32_t pair_total(const Pair *pair, const Missing *missing, int drawn, const ByLane *left,
                            const ByLane *single)
{
    Lanes sums[2][2], best = {0};
    UNROLLED_FOR (side, 2)
        UNROLLED_FOR (half, 2)
            sums[side][half] =
                pair->rows[side].halves[half] - pair->rows[pair->column[drawn][side]].halves[half];
    for (int i = 0; i < missing->count; i++)
        UNROLLED_FOR (side, 2)
            UNROLLED_FOR (half, 2)
                sums[side][half] -= pair->rows[pair->column[missing->lanes[i]][side]].halves[half];
    UNROLLED_FOR (half, 2) {
        Lanes lead = sums[0][half] - sums[1][half];
        best +=
            (sums[1][half] + LANES_RECTIFIED(lead)) & left->halves[half] & ~single->halves[half];
    }
    return lanes_sum(&best);
}

INLINED void put_in_order(uint64_t *high, uint64_t *low)
{
    uint64_t one = *high, other = *low;
    *high = one > other ? one : other;
    *low = one > other ? other : one;
}

/* A tile's placements by falling ceiling, each with its step in the low bits, so that they sort
 * without a branch. */
typedef struct {
    uint64_t ranked[TABLE_CELLS];
    int drawn, tiles; /* a lane, and how many tiles it stands for */
} Placements;

INLINED void rank_placements(Tables *tables, Triple *triple, uint32_t pair_orders, Placements *of)
{
    uint64_t ranked[TABLE_CELLS] = {0};
    for (int cell = 0; cell < triple->cell_count; cell++) {
        Step *step = &triple->steps[triple->step[of->drawn][cell]];
        if (!step->pair)
            complete_step(tables, triple, step);
        ranked[cell] = (uint64_t)(step->earned * pair_orders + step->ceiling) << 32 |
                       triple->step[of->drawn][cell];
    }
    put_in_order(&ranked[0], &ranked[1]);
    put_in_order(&ranked[1], &ranked[2]);
    put_in_order(&ranked[0], &ranked[1]);
    memcpy(of->ranked, ranked, sizeof ranked);
}

/* Starts from the ceilings, and replaces them while the floor is within reach. */
INLINED Total triple_total(Tables *tables, Triple *triple, TileSet bag, Total floor)
{
    Missing missing;
    LaneSet present = (LaneSet)(bit(count(tables->bag)) - 1);
    missing.count = 0;
    ByLane left = tables->all;
    FOR_EACH (tile, tables->bag & ~bag) {
        missing.lanes[missing.count++] = tables->lane[tile];
        present &= ~(LaneSet)bit(tables->lane[tile]);
        UNROLLED_FOR (half, 2)
            left.halves[half] &= ~tables->single[tables->lane[tile]].halves[half];
    }
    uint32_t pair_orders = (uint32_t)((count(bag) - 1) * (count(bag) - 2));
    Placements draws[LANES], *end = draws;
    Total total = 0;
    for (int i = 0; i < triple->group_count; i++) {
        LaneSet group = triple->groups[i] & present;
        if (!group)
            continue;
        end->drawn = first(group);
        end->tiles = count(group);
        rank_placements(tables, triple, pair_orders, end);
        total += (Total)(end->ranked[0] >> 32) * end->tiles;
        end++;
    }
    for (const Placements *draw = draws; draw < end && total > floor; draw++) {
        uint32_t best = 0;
        for (int rank = 0; rank < TABLE_CELLS && draw->ranked[rank] >> 32 > best; rank++) {
            const Step *step = &triple->steps[(uint32_t)draw->ranked[rank]];
            uint32_t value = step->earned * pair_orders + pair_total(table_at(tables, step->pair),
                                                                     &missing, draw->drawn, &left,
                                                                     &tables->single[draw->drawn]);
            best = value > best ? value : best;
        }
        total -= (Total)((draw->ranked[0] >> 32) - best) * draw->tiles;
    }
    return total;
}

static WITH_AVX2 Total total_with_avx2(Tables *tables, Triple *triple, TileSet bag, Total floor)
{
    return triple_total(tables, triple, bag, floor);
}

Total tables_total(Tables *tables, const Position *position, Total floor)
{
    if (tables->used + units(MOST_FOR_A_POSITION) > tables->size) {
        start_afresh(tables);
        tables->restarts++;
    }
    Triple *triple = table_at(tables, find_table(tables, position));
    TileSet bag = position->outlook.bag;
    return tables->has_avx2 ? total_with_avx2(tables, triple, bag, floor)
                            : triple_total(tables, triple, bag, floor);
}

size_t tables_restarts(const Tables *tables) { return tables->restarts; }
