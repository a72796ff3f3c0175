#include "tiles/lines_only.h"

bool lines_only_list(const Rules *rules, const Outlook *outlook, Prospects *prospects)
{
    if (outlook->any_bonus || outlook_open_rays(outlook) ||
        (outlook_open_lines(outlook) & rules->scrapyard_lines) ||
        outlook_useful_bonus_tiles(rules, outlook, outlook->empty))
        return false;
    int total = 0;
    for (int rank = 0; rank < RANKS; rank++)
        FOR_EACH (line, outlook->open[rank])
            prospects->items[total++] =
                (Prospect){rules->line_cells[line] & outlook->empty,
                           rules->rank_tiles[rules->line_direction[line]][rank] & outlook->bag,
                           rules->line_points[line][rank]};
    prospects->count = total;
    return true;
}

void lines_only_ceilings(const Orders *orders, const Outlook *outlook, const Prospects *prospects,
                         int tile, Total *ceilings)
{
    int cells_after = count(outlook->empty) - 1;
    Total untouched = 0;
    FOR_EACH (cell, outlook->empty)
        ceilings[cell] = 0;
    for (const Prospect *line = prospects->items; line < prospects->items + prospects->count;
         line++) {
        int needed = count(line->cells), supply = count(line->tiles & ~bit(tile));
        Total elsewhere = line->points * orders->enough[cells_after][needed][supply];
        Total on_line =
            has(line->tiles, tile) * line->points * orders->enough[cells_after][needed - 1][supply];
        untouched += elsewhere;
        FOR_EACH (cell, line->cells)
            ceilings[cell] += on_line - elsewhere;
    }
    FOR_EACH (cell, outlook->empty)
        ceilings[cell] += untouched;
}

/* Arrays over the tiles in the bag, in whole vectors so that the compiler can use them. */
enum {
    LANES = 4,
    LAST_CELLS = 3,
    VECTORS = (LAST_CELLS + MAX_TILES - MAX_CELLS + LANES - 1) / LANES
};
typedef int32_t Vector __attribute__((vector_size(4 * LANES)));
typedef union {
    Vector vectors[VECTORS];
    int32_t of[VECTORS * LANES];
} ByTile;

typedef struct {
    int tiles, vectors;
    ByTile
        alone[LAST_CELLS]; /* what a tile earns on a cell from the lines that need only that cell */
    int alone_sum[LAST_CELLS];
    /* The line, if any, that needs both of the other two cells. */
    ByTile pair_fits[LAST_CELLS]; /* all bits set for a tile with its number */
    int pair_points[LAST_CELLS], pair_supply[LAST_CELLS];
} LastThree;

/* Raises best[t] to the Total of putting tile t on cell x, and then filling y and z.
 *
 * With two cells and b tiles left, let g be what a tile earns on a cell and S its sum over the bag.
 * Tile u on y makes (b - 1) g_y(u) + S_z - g_z(u), and the same the other way round. Summed over u,
 * the better of the two is (b - 1) (S_y + S_z) plus the positive parts of b (g_y - g_z)(u) - (S_y -
 * S_z). */
static void try_first_cell(const LastThree *last, int x, ByTile *best)
{
    int y = (x + 1) % LAST_CELLS, z = (x + 2) % LAST_CELLS, b = last->tiles - 1;
    /* A tile on x that fits the line shared with y leaves that line needing y alone. */
    const ByTile *opens_y = &last->pair_fits[z], *opens_z = &last->pair_fits[y];
    int opened_y = last->pair_points[z] * (last->pair_supply[z] - 1);
    int opened_z = last->pair_points[y] * (last->pair_supply[y] - 1);
    int supply = last->pair_supply[x], shared = last->pair_points[x] * (supply - 1);

    ByTile lead, extra_y, extra_z;
    for (int v = 0; v < last->vectors; v++) {
        lead.vectors[v] = b * (last->alone[y].vectors[v] - last->alone[z].vectors[v]);
        extra_y.vectors[v] = opens_y->vectors[v] & (b * last->pair_points[z]);
        extra_z.vectors[v] = opens_z->vectors[v] & (b * last->pair_points[y]);
    }
    for (int v = 0; v < last->vectors; v++) {
        Vector fits_y = opens_y->vectors[v], fits_z = opens_z->vectors[v];
        Vector sum_y = last->alone_sum[y] - last->alone[y].vectors[v] + (fits_y & opened_y);
        Vector sum_z = last->alone_sum[z] - last->alone[z].vectors[v] + (fits_z & opened_z);
        Vector total = (b - 1) * (b * last->alone[x].vectors[v] + sum_y + sum_z) + shared * supply -
                       (last->pair_fits[x].vectors[v] & (2 * shared));
        Vector offset = sum_z - sum_y;
        for (int u = 0; u < last->tiles; u++) {
            Vector gain = lead.of[u] + (fits_y & extra_y.of[u]) - (fits_z & extra_z.of[u]) + offset;
            total += gain & (gain > 0);
        }
        /* The loop counted the tile on x as well. */
        Vector own = lead.vectors[v] + extra_y.vectors[v] - extra_z.vectors[v] + offset;
        total -= own & (own > 0);
        Vector better = total > best->vectors[v];
        best->vectors[v] = (total & better) | (best->vectors[v] & ~better);
    }
}

Total lines_only_finish(const Outlook *outlook, const Prospects *prospects, int tile, int cell)
{
    TileSet bag = outlook->bag & ~bit(tile);
    CellSet cells = outlook->empty & ~bit(cell);
    LastThree last = {.tiles = count(bag), .vectors = (count(bag) + LANES - 1) / LANES};
    Total total = 0;
    for (const Prospect *line = prospects->items; line < prospects->items + prospects->count;
         line++) {
        if (has(line->cells, cell) && !has(line->tiles, tile))
            continue;
        CellSet needed = line->cells & cells;
        TileSet tiles = line->tiles & bag;
        int supply = count(tiles);
        if (!needed) {
            total += line->points * last.tiles * (last.tiles - 1) * (last.tiles - 2);
        } else if (needed == cells) {
            total += line->points * supply * (supply - 1) * (supply - 2); /* no choice affects it */
        } else if (count(needed) == 1) {
            int x = count(cells & (needed - 1));
            last.alone_sum[x] += line->points * supply;
            FOR_EACH (member, tiles)
                last.alone[x].of[count(bag & (bit(member) - 1))] += line->points;
        } else {
            /* Main lines have three cells or more, so this one is started and has a single
             * prospect. */
            int x = count(cells & ((cells & ~needed) - 1));
            last.pair_points[x] = line->points;
            last.pair_supply[x] = supply;
            FOR_EACH (member, tiles)
                last.pair_fits[x].of[count(bag & (bit(member) - 1))] = -1;
        }
    }
    ByTile best = {0};
    for (int x = 0; x < LAST_CELLS; x++)
        try_first_cell(&last, x, &best);
    for (int i = 0; i < last.tiles; i++)
        total += best.of[i];
    return total;
}
