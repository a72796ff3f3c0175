#include "tiles/last_four.h"

#include <string.h>

#define INLINED static inline __attribute__((always_inline))

typedef uint16_t WrappingLanes __attribute__((vector_size(2 * TILE_LANES)));

enum { THREE = LAST_CELLS - 1, ALL_THREE = (1 << THREE) - 1 };

static int place_in(uint64_t set, int member) { return count(set & (bit(member) - 1)); }

void last_four_init(LastFour *last, const Rules *rules, const Outlook *outlook)
{
    int lane = 0, total = 0;
    memset(last->showing, 0, sizeof last->showing);
    FOR_EACH (tile, outlook->bag) {
        for (int direction = 0; direction < DIRECTIONS; direction++)
            last->showing[direction * RANKS + tile_rank(tile, direction)].of[lane] = -1;
        lane++;
    }
    int cells[LAST_CELLS], place = 0;
    FOR_EACH (cell, outlook->empty)
        cells[place++] = cell;
    for (int rank = 0; rank < RANKS; rank++)
        FOR_EACH (line, outlook->open[rank]) {
            int direction = rules->line_direction[line], needed = 0;
            for (int i = 0; i < LAST_CELLS; i++)
                needed |= has(rules->line_cells[line], cells[i]) << i;
            last->lines[total].cells = (uint8_t)needed;
            last->lines[total].number = (uint8_t)(direction * RANKS + rank);
            last->lines[total].supply =
                (uint8_t)count(outlook->bag & rules->rank_tiles[direction][rank]);
            last->lines[total++].points = rules->line_points[line][rank];
        }
    last->line_count = total;
    last->empty = outlook->empty;
    last->bag = outlook->bag;
}

/* The lines that need one set of the last three cells, added up. Main lines have three cells or
 * more, so a pair of cells is needed by one line with one number at most. */
typedef struct {
    ByTile points;       /* of those that a tile fits */
    int ways[THREE + 1]; /* points times the ways to draw this many fitting tiles in order */
} Needing;

INLINED void place_tile(const LastFour *last, int lane, int place, int vectors, Needing *needing)
{
    for (int set = 0; set <= ALL_THREE; set++) {
        for (int v = 0; v < vectors; v++)
            needing[set].points.vectors[v] = (TileLanes){0};
        memset(needing[set].ways, 0, sizeof needing[set].ways);
    }
    for (int i = 0; i < last->line_count; i++) {
        const ByTile *showing = &last->showing[last->lines[i].number];
        int cells = last->lines[i].cells, fits = showing->of[lane] & 1;
        int points = last->lines[i].points * (fits | !has((uint64_t)cells, place));
        int supply = last->lines[i].supply - fits;
        Needing *sum = &needing[(cells & ((1 << place) - 1)) | cells >> (place + 1) << place];
        for (int v = 0; v < vectors; v++)
            sum->points.vectors[v] += showing->vectors[v] & (int16_t)points;
        for (int drawn = 0; drawn <= THREE; points *= supply - drawn++)
            sum->ways[drawn] += points;
    }
}

/* Raises best[t] to the Total of putting tile t on cell x, and then filling y and z.
 *
 * With two cells and b tiles left, let g be what a tile earns on a cell and S its sum over the bag.
 * Tile u on y makes (b - 1) g_y(u) + S_z - g_z(u), and the same the other way round. Summed over u,
 * the better of the two is (b - 1) (S_y + S_z) plus the positive parts of
 * b (g_y - g_z)(u) - (S_y - S_z). */
INLINED void try_first_cell(const Needing *needing, int first_cell, int tiles, int played,
                            int vectors, int32_t *best)
{
    int x = 1 << first_cell, y = 1 << (first_cell + 1) % THREE, z = ALL_THREE - x - y;
    /* A tile on x that fits the line shared with y leaves that line needing y alone. */
    const Needing *opens_y = &needing[x | y], *opens_z = &needing[x | z], *shared = &needing[y | z];
    int16_t b = (int16_t)(tiles - 1);

    ByTile lead, extra_y, extra_z, sums, gains, lost;
    for (int v = 0; v < vectors; v++) {
        lead.vectors[v] = b * (needing[y].points.vectors[v] - needing[z].points.vectors[v]);
        extra_y.vectors[v] = b * opens_y->points.vectors[v];
        extra_z.vectors[v] = b * opens_z->points.vectors[v];
    }
    for (int v = 0; v < vectors; v++) {
        TileLanes fits_y = -opens_y->points.vectors[v] >> 15;
        TileLanes fits_z = -opens_z->points.vectors[v] >> 15;
        TileLanes sum_y = (int16_t)needing[y].ways[1] - needing[y].points.vectors[v] +
                          (fits_y & (int16_t)(opens_y->ways[1] - opens_y->ways[0]));
        TileLanes sum_z = (int16_t)needing[z].ways[1] - needing[z].points.vectors[v] +
                          (fits_z & (int16_t)(opens_z->ways[1] - opens_z->ways[0]));
        TileLanes offset = sum_z - sum_y;
        /* The loop counts the tile on x as well. */
        TileLanes own = lead.vectors[v] + extra_y.vectors[v] - extra_z.vectors[v] + offset;
        WrappingLanes total = -(WrappingLanes)(own & ~(own >> 15));
        for (int other = 0; other < tiles; other++) {
            int u = other + (other >= played);
            TileLanes gain =
                lead.of[u] + (fits_y & extra_y.of[u]) - (fits_z & extra_z.of[u]) + offset;
            total += (WrappingLanes)(gain & ~(gain >> 15));
        }
        gains.vectors[v] = (TileLanes)total;
        sums.vectors[v] = b * needing[x].points.vectors[v] + sum_y + sum_z;
        lost.vectors[v] =
            (-shared->points.vectors[v] >> 15) & (int16_t)(2 * (shared->ways[1] - shared->ways[0]));
    }
    for (int t = 0; t < vectors * TILE_LANES; t++)
        best[t] = max(best[t],
                      (b - 1) * sums.of[t] + (uint16_t)gains.of[t] + shared->ways[2] - lost.of[t]);
}

INLINED Total total_in_vectors(const LastFour *last, int tile, int cell, int vectors)
{
    int played = place_in(last->bag, tile), tiles = count(last->bag) - 1;
    Needing needing[ALL_THREE + 1];
    int32_t best[TILE_VECTORS * TILE_LANES] = {0};
    place_tile(last, played, place_in(last->empty, cell), vectors, needing);
    for (int first_cell = 0; first_cell < THREE; first_cell++)
        try_first_cell(needing, first_cell, tiles, played, vectors, best);
    /* No choice affects the lines that need none of the three cells, or all of them. */
    Total total =
        needing[0].ways[0] * tiles * (tiles - 1) * (tiles - 2) + needing[ALL_THREE].ways[THREE];
    for (int t = 0; t <= tiles; t++)
        total += best[t];
    return total - best[played];
}

INLINED Total total_of(const LastFour *last, int tile, int cell)
{
    return count(last->bag) <= TILE_LANES ? total_in_vectors(last, tile, cell, 1)
                                          : total_in_vectors(last, tile, cell, TILE_VECTORS);
}

#ifdef __x86_64__
__attribute__((target("avx2")))
#endif
static Total
total_with_avx2(const LastFour *last, int tile, int cell)
{
    return total_of(last, tile, cell);
}

Total last_four_total(const LastFour *last, const Kernel *kernel, int tile, int cell)
{
    return kernel->has_avx2 ? total_with_avx2(last, tile, cell) : total_of(last, tile, cell);
}
