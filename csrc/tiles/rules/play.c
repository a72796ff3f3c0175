#include "tiles/rules/play.h"

#include "tiles/rules/rescue.h"
#include "tiles/rules/scoring.h"

bool position_from_board(const Rules *rules, const uint8_t *board, Position *position)
{
    *position = (Position){.penalty = rules->scrapyard_cells ? SCRAPYARD_PENALTY : 0};
    Outlook *outlook = &position->outlook;
    outlook->empty = rules->cells;
    outlook->bag = rules->tiles;
    for (int rank = 0; rank < RANKS; rank++)
        outlook->open[rank] = rules->numbers[0][rank] ? rules->lines : 0;
    outlook->rays[SUN] = outlook->rays[MOON] = rules->rays_longer_than[0];

    FOR_EACH (cell, rules->cells) {
        if (board[cell] == NO_TILE)
            continue;
        if (board[cell] >= MAX_TILES || !has(outlook->bag, board[cell]))
            return false;
        score_placement(rules, position, board[cell], cell);
    }
    return true;
}

TileSet outlook_useful_bonus_tiles(const Rules *rules, const Outlook *outlook, CellSet cells)
{
    TileSet candidates = outlook->bag & rules->bonus_tiles, useful = 0;
    LineSet open = outlook_open_lines(outlook);
    FOR_EACH (cell, candidates ? cells : 0) {
        if (count(open & rules->cell_lines[cell]) < 2)
            continue;
        TileSet once = 0;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            TileSet fitting = outlook_fitting_tiles(rules, outlook, cell, direction);
            useful |= once & fitting;
            once |= fitting;
        }
    }
    return useful & candidates;
}

/* Those of `lines` that need more tiles than the bag holds of `tiles`. */
static inline LineSet starved(const Rules *rules, const Outlook *outlook, LineSet lines,
                              TileSet tiles)
{
    int supply = count(outlook->bag & tiles);
    LineSet found = 0;
    FOR_EACH (line, supply < MAX_LINE_LENGTH ? lines : 0)
        found |= (LineSet)(outlook_needed(rules, outlook, line) > supply) << line;
    return found;
}

static inline void close_starved_lines(const Rules *rules, Outlook *outlook, int direction,
                                       int rank)
{
    outlook->open[rank] &=
        ~starved(rules, outlook, outlook->open[rank] & rules->direction_lines[direction],
                 rules->rank_tiles[direction][rank]);
}

static inline void close_starved_rays(const Rules *rules, Outlook *outlook, int symbol)
{
    outlook->rays[symbol] &=
        ~starved(rules, outlook, outlook->rays[symbol], rules->symbol_tiles[symbol]);
}

void position_close_starved(const Rules *rules, Position *position)
{
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int rank = 0; rank < RANKS; rank++)
            close_starved_lines(rules, &position->outlook, direction, rank);
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        close_starved_rays(rules, &position->outlook, symbol);
}

static inline void forget_spent_bonus_tiles(const Rules *rules, Outlook *outlook)
{
    LineSet open = outlook_open_lines(outlook);
    for (int slot = 0; slot < MAX_BONUS_TILES; slot++) {
        PlacedBonus bonus = outlook->bonus[slot];
        if (!bonus)
            continue;
        int pending = count(open & rules->cell_lines[bonus_cell(bonus)]);
        if (pending == 0 || pending + bonus_lines_done(bonus) < 2)
            outlook->bonus[slot] = 0;
    }
}

/* Far quicker than rescue_exists(). Errs towards true, and never turns from false to true as the
 * game goes on. */
static bool scrapyard_may_be_saved(const Rules *rules, const Outlook *outlook)
{
    Scrapyard best_case = outlook->scrapyard;
    LineSet uncounted = rules->scrapyard_lines;
    for (int rank = RANKS - 1; rank >= 0; rank--) {
        FOR_EACH (line, outlook->open[rank] & uncounted)
            scrapyard_add_line(&best_case, rules->line_points[line][rank]);
        uncounted &= ~outlook->open[rank];
    }
    if (scrapyard_is_safe(rules, &best_case))
        return true;
    for (int slot = 0; slot < MAX_BONUS_TILES; slot++)
        if (outlook->bonus[slot] && has(rules->scrapyard_cells, bonus_cell(outlook->bonus[slot])))
            return true;
    return outlook_useful_bonus_tiles(rules, outlook, outlook->empty & rules->scrapyard_cells);
}

static inline bool has_open_scrapyard(const Rules *rules, const Outlook *outlook)
{
    return outlook_open_lines(outlook) & rules->scrapyard_lines;
}

static void forget_scrapyard(const Rules *rules, Outlook *outlook)
{
    for (int rank = 0; rank < RANKS; rank++)
        outlook->open[rank] &= ~rules->scrapyard_lines;
    outlook->scrapyard = (Scrapyard){0};
    forget_spent_bonus_tiles(rules, outlook);
}

void position_forget_settled(const Rules *rules, Position *position)
{
    Outlook *outlook = &position->outlook;
    if (!outlook_open_rays(outlook))
        outlook->best_rays = 0;
    else if (rules->rays_by_symbol && !(outlook->rays[SUN] && outlook->rays[MOON]))
        outlook->best_rays &= (uint8_t)(15 * ray_rivals(rules, outlook->rays[SUN] ? SUN : MOON));
    if (outlook->any_bonus)
        forget_spent_bonus_tiles(rules, outlook);
    if (!has_open_scrapyard(rules, outlook))
        outlook->scrapyard = (Scrapyard){0};
    else if (!position->penalty || !scrapyard_may_be_saved(rules, outlook))
        forget_scrapyard(rules, outlook);
}

static void forget_hopeless_scrapyard(const Rules *rules, Outlook *outlook)
{
    if (has_open_scrapyard(rules, outlook) && !rescue_exists(rules, outlook))
        forget_scrapyard(rules, outlook);
}

void position_simplify(const Rules *rules, Position *position)
{
    position_close_starved(rules, position);
    position_forget_settled(rules, position);
    forget_hopeless_scrapyard(rules, &position->outlook);
}

void position_play_quickly(const Rules *rules, const Position *from, int tile, int cell,
                           Position *to)
{
    Position next = *from;
    score_placement(rules, &next, tile, cell);
    /* Only what this tile showed has become scarcer. */
    for (int direction = 0; direction < DIRECTIONS; direction++)
        close_starved_lines(rules, &next.outlook, direction, tile_rank(tile, direction));
    close_starved_rays(rules, &next.outlook, rules->tile_symbol[tile]);
    position_forget_settled(rules, &next);
    *to = next;
}

void position_play(const Rules *rules, const Position *from, int tile, int cell, Position *to)
{
    position_play_quickly(rules, from, tile, cell, to);
    forget_hopeless_scrapyard(rules, &to->outlook);
}
