#include "tiles/rules/rules.h"

#include <stdlib.h>
#include <string.h>

static void add_tile(Rules *rules, const RuleBook *book, int tile)
{
    uint8_t numbers[DIRECTIONS];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        numbers[direction] = book->numbers[direction][tile_rank(tile, direction)];
        if (!numbers[direction])
            return;
    }
    rules->tiles |= bit(tile);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        rules->rank_tiles[direction][tile_rank(tile, direction)] |= bit(tile);
    if (book->has_rays) {
        rules->tile_symbol[tile] = has(book->moons[tile / 8], tile % 8) ? MOON : SUN;
        rules->symbol_tiles[rules->tile_symbol[tile]] |= bit(tile);
    }
    for (int slot = 0; slot < MAX_BONUS_TILES; slot++)
        if (memcmp(book->bonus[slot].numbers, numbers, sizeof numbers) == 0) {
            rules->bonus_slot[tile] = (uint8_t)slot;
            rules->slot_metal[slot] = book->bonus[slot].metal;
            rules->metal_tiles[book->bonus[slot].metal] |= bit(tile);
            rules->bonus_tiles |= bit(tile);
        }
}

static void add_cell_to_line(Rules *rules, int cell, int direction, int line)
{
    rules->cell_line[cell][direction] = (uint8_t)line;
    rules->cell_lines[cell] |= (LineSet)bit(line);
    rules->lines |= (LineSet)bit(line);
    rules->direction_lines[direction] |= (LineSet)bit(line);
    rules->line_cells[line] |= bit(cell);
    rules->line_direction[line] = (uint8_t)direction;
    rules->line_length[line]++;
}

static void add_board(Rules *rules, int rings)
{
    int span = 2 * rings + 1, first_cell = rules->cell_count;
    for (int x = -rings; x <= rings; x++)
        for (int y = abs(x); y <= 4 * rings - abs(x); y += 2) {
            int cell = rules->cell_count++;
            int offsets[DIRECTIONS] = {x + rings, (y + x) / 2, (y - x) / 2};
            rules->cells |= bit(cell);
            rules->cell_column[cell] = (uint8_t)(x + rings);
            rules->cell_half_row[cell] = (uint8_t)y;
            for (int direction = 0; direction < DIRECTIONS; direction++)
                add_cell_to_line(rules, cell, direction,
                                 rules->line_count + direction * span + offsets[direction]);
        }
    for (int cell = first_cell; cell < rules->cell_count; cell++)
        rules->cell_opposite[cell] = (uint8_t)(first_cell + rules->cell_count - 1 - cell);
    rules->line_count += DIRECTIONS * span;
}

static void build(Rules *rules, const RuleBook *book)
{
    *rules = (Rules){.rays_by_symbol = book->rays_by_symbol,
                     .scrapyard_adds_up = book->scrapyard_adds_up};
    memcpy(rules->numbers, book->numbers, sizeof rules->numbers);
    for (int tile = 0; tile < MAX_TILES; tile++)
        add_tile(rules, book, tile);

    add_board(rules, book->main_rings);
    CellSet main_cells = rules->cells;
    LineSet main_lines = rules->lines;
    if (book->scrapyard_rings)
        add_board(rules, book->scrapyard_rings);
    rules->scrapyard_cells = rules->cells & ~main_cells;
    rules->scrapyard_lines = rules->lines & ~main_lines;
    rules->spare_tiles = count(rules->tiles) - rules->cell_count;

    FOR_EACH (line, rules->lines)
        for (int rank = 0; rank < RANKS; rank++)
            rules->line_points[line][rank] =
                (uint8_t)(rules->line_length[line] *
                          rules->numbers[rules->line_direction[line]][rank]);
    FOR_EACH (line, book->has_rays ? main_lines : 0)
        for (int length = 0; length < rules->line_length[line]; length++)
            rules->rays_longer_than[length] |= (LineSet)bit(line);
}

static bool fits_the_tables(const RuleBook *book)
{
    bool fits = book->main_rings >= 1 && 2 * book->main_rings + 1 <= MAX_LINE_LENGTH &&
                book->scrapyard_rings <= 1;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int rank = 0; rank < RANKS; rank++)
            fits &= book->numbers[direction][rank] <= MAX_NUMBER;
    for (int slot = 0; slot < MAX_BONUS_TILES; slot++)
        fits &= book->bonus[slot].metal < METALS;
    return fits;
}

bool rules_init(Rules *rules, const RuleBook *book)
{
    if (!fits_the_tables(book))
        return false;
    build(rules, book);
    return rules->spare_tiles >= 0 &&
           count(rules->symbol_tiles[SUN]) == count(rules->symbol_tiles[MOON]);
}
