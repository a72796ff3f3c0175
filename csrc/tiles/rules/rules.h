/* The boards and tiles of a game. The rules of Limit and Take It Easy differ only in this data. */
#ifndef LIMITX_TILES_RULES_H
#define LIMITX_TILES_RULES_H

#include <stdbool.h>

#include "tiles/rules/bits.h"

enum {
    DIRECTIONS = 3, /* vertical, rising, falling */
    RANKS = 4,      /* numbers in one direction, at most; rank 0 is the lowest */
    MAX_NUMBER = 12,
    MAX_TILES = 64,
    MAX_CELLS = 44,
    MAX_LINES = 30,
    MAX_LINE_LENGTH = 7,
    MAX_BONUS_TILES = 8,
    SILVER_POINTS = 40,
    GOLD_POINTS = 80,
    RAY_POINTS_PER_TILE = 10,
    SCRAPYARD_CELLS = 7,
    SCRAPYARD_TARGET = 60,
    SCRAPYARD_PENALTY = 60,
    SCRAPYARD_LINES_COUNTED = 3,
    SCRAPYARD_SILVER_COUNTED = 2,
    SCRAPYARD_GOLD_COUNTED = 1
};

enum { SUN, MOON, SYMBOLS };
enum { SILVER, GOLD, METALS };

/* What differs between games. It is all bytes, so that callers can pass it as a string of them. */
typedef struct {
    uint8_t numbers[DIRECTIONS][RANKS]; /* ascending, then 0 where the game has fewer */
    /* A board is a hexagon with this many rings round its centre; 0 for no board. */
    uint8_t main_rings, scrapyard_rings;
    uint8_t has_rays;
    uint8_t rays_by_symbol;       /* the longest of each symbol scores, not the longest of all */
    uint8_t scrapyard_adds_up;    /* its lines and bonus tiles count together, not the best alone */
    uint8_t moons[MAX_TILES / 8]; /* a bit for each tile; with rays, half of them are set */
    struct {
        uint8_t numbers[DIRECTIONS]; /* 0 in a slot that is not used */
        uint8_t metal;
    } bonus[MAX_BONUS_TILES];
} RuleBook;

/* The tables that follow from a RuleBook. */
typedef struct {
    int cell_count, line_count;
    int spare_tiles; /* left in the bag when the boards are full */
    bool rays_by_symbol, scrapyard_adds_up;

    /* A tile is 16 * vertical rank + 4 * rising rank + falling rank. */
    TileSet tiles;
    TileSet rank_tiles[DIRECTIONS][RANKS];
    TileSet symbol_tiles[SYMBOLS];
    TileSet metal_tiles[METALS], bonus_tiles;
    uint8_t numbers[DIRECTIONS][RANKS];
    uint8_t tile_symbol[MAX_TILES];
    uint8_t bonus_slot[MAX_TILES]; /* of a bonus tile, below MAX_BONUS_TILES */
    uint8_t slot_metal[MAX_BONUS_TILES];

    /* Cells are numbered down each column, the main board first. */
    CellSet cells, scrapyard_cells;
    uint8_t cell_column[MAX_CELLS], cell_half_row[MAX_CELLS];
    uint8_t cell_opposite[MAX_CELLS]; /* after half a turn of its board */
    uint8_t cell_line[MAX_CELLS][DIRECTIONS];
    LineSet cell_lines[MAX_CELLS];

    LineSet lines, scrapyard_lines, direction_lines[DIRECTIONS];
    LineSet rays_longer_than[MAX_LINE_LENGTH + 1];
    CellSet line_cells[MAX_LINES];
    uint8_t line_direction[MAX_LINES], line_length[MAX_LINES];
    uint8_t line_points[MAX_LINES][RANKS];
} Rules;

/* False when the game is too large for the tables, or has fewer tiles than cells, or more of one
 * symbol than of the other. */
bool rules_init(Rules *rules, const RuleBook *book);

static inline int tile_rank(int tile, int direction) { return tile >> (4 - 2 * direction) & 3; }

/* What a bonus tile earns for its second complete line, and again for its third. */
static inline int bonus_half_value(int metal)
{
    return (metal == GOLD ? GOLD_POINTS : SILVER_POINTS) / 2;
}

#endif
