/* A position: the points banked, and what can still be earned. It does not record which tile lies
 * where, so that boards with the same future are the same position. */
#ifndef LIMITX_TILES_POSITION_H
#define LIMITX_TILES_POSITION_H

#include <string.h>

#include "tiles/rules/rules.h"

/* A bonus tile in play: bits 0-5 hold its cell plus one, bits 6-7 count its complete lines.
 * 0 is a tile that is not on a board, or can earn no more. */
typedef uint8_t PlacedBonus;
enum { BONUS_LINE_STEP = 64 };

static inline int bonus_cell(PlacedBonus bonus) { return bonus % BONUS_LINE_STEP - 1; }
static inline int bonus_lines_done(PlacedBonus bonus) { return bonus / BONUS_LINE_STEP; }

typedef struct {
    uint8_t best_lines[SCRAPYARD_LINES_COUNTED]; /* points, descending */
    uint8_t bonus_tiles[METALS][2];              /* how many have reached two lines, and three */
} Scrapyard;

/* Everything that the points still to come depend on. It has no padding: it is the cache key. */
typedef struct {
    CellSet empty;
    TileSet bag;
    LineSet open[RANKS]; /* unfilled lines whose tiles all show this rank; untouched ones in all */
    LineSet rays[SYMBOLS]; /* the same for symbols, of lines longer than the best ray */
    union {
        PlacedBonus bonus[MAX_BONUS_TILES];
        uint64_t any_bonus;
    };
    Scrapyard scrapyard;
    uint8_t best_rays; /* by symbol, in four bits each: the length that a ray must beat */
} Outlook;

typedef struct {
    Outlook outlook;
    int16_t line_points, bonus_points, ray_points;
    int16_t penalty; /* stands from the start, and is lifted when the ScrapYard is safe */
} Position;

_Static_assert(sizeof(Outlook) == 56 && sizeof(Position) == 64, "no padding; one cache line");

enum { NO_TILE = 255 };

/* The final score, if nothing more were earned. */
static inline int position_banked(const Position *position)
{
    return position->line_points + position->bonus_points + position->ray_points -
           position->penalty;
}

static inline LineSet outlook_open_lines(const Outlook *outlook)
{
    return outlook->open[0] | outlook->open[1] | outlook->open[2] | outlook->open[3];
}

static inline LineSet outlook_open_rays(const Outlook *outlook)
{
    return outlook->rays[SUN] | outlook->rays[MOON];
}

/* The bits of `best_rays` that hold 1 for the symbols whose rays compete with one of `symbol`. */
static inline int ray_rivals(const Rules *rules, int symbol)
{
    return rules->rays_by_symbol ? 1 << 4 * symbol : 0x11;
}

static inline int outlook_best_ray(const Outlook *outlook, int symbol)
{
    return outlook->best_rays >> 4 * symbol & 15;
}

static inline int outlook_needed(const Rules *rules, const Outlook *outlook, int line)
{
    return count(rules->line_cells[line] & outlook->empty);
}

/* Bit d is set when `tile` on `cell` would continue the line in direction d. */
static inline int outlook_lines_kept(const Rules *rules, const Outlook *outlook, int tile, int cell)
{
    int kept = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        kept |= has(outlook->open[tile_rank(tile, direction)], rules->cell_line[cell][direction])
                << direction;
    return kept;
}

/* The tiles that would continue the line through `cell` in one direction. */
static inline TileSet outlook_fitting_tiles(const Rules *rules, const Outlook *outlook, int cell,
                                            int direction)
{
    TileSet fitting = 0;
    for (int rank = 0; rank < RANKS; rank++)
        fitting |= rules->rank_tiles[direction][rank] &
                   -(TileSet)has(outlook->open[rank], rules->cell_line[cell][direction]);
    return fitting;
}

/* The tiles that would continue any line or ray through `cell`. */
static inline TileSet outlook_continuing_tiles(const Rules *rules, const Outlook *outlook, int cell)
{
    TileSet continuing = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        continuing |= outlook_fitting_tiles(rules, outlook, cell, direction);
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        continuing |=
            outlook->rays[symbol] & rules->cell_lines[cell] ? rules->symbol_tiles[symbol] : 0;
    return continuing;
}

/* The empty cells where the choice of tile still matters. The others are alike: we call them spare.
 */
static inline CellSet outlook_active_cells(const Rules *rules, const Outlook *outlook)
{
    CellSet active = 0;
    FOR_EACH (line, outlook_open_lines(outlook) | outlook_open_rays(outlook))
        active |= rules->line_cells[line];
    return active & outlook->empty;
}

/* The active cells and the first spare one: a cell for each different move. */
static inline CellSet outlook_distinct_cells(const Rules *rules, const Outlook *outlook)
{
    CellSet active = outlook_active_cells(rules, outlook), spare = outlook->empty & ~active;
    return active | (spare & -spare);
}

/* A place in a hash table of `slots`, which must be below 2^32. */
static inline size_t outlook_slot(const Outlook *outlook, size_t slots)
{
    uint64_t parts[sizeof *outlook / sizeof(uint64_t)], hash = 0, factor = 0x9e3779b97f4a7c15u;
    memcpy(parts, outlook, sizeof parts);
    /* The products do not wait for one another. */
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++, factor *= 0xd1342543de82ef95u)
        hash += (parts[i] ^ parts[i] >> 32) * factor;
    return (hash >> 32) * slots >> 32;
}

#endif
