#include "tiles/rules/standing.h"

/* The points of a line, found by scoring a board that holds nothing else. */
static int points_of_line(const Rules *rules, const uint8_t *board, int line)
{
    uint8_t alone[MAX_CELLS];
    for (int cell = 0; cell < rules->cell_count; cell++)
        alone[cell] = has(rules->line_cells[line], cell) ? board[cell] : NO_TILE;
    Position position;
    position_from_board(rules, alone, &position);
    return position.line_points + scrapyard_route(rules, &position.outlook.scrapyard, ROUTE_LINES);
}

bool standing_of_board(const Rules *rules, const uint8_t *board, Standing *standing)
{
    *standing = (Standing){0};
    if (!position_from_board(rules, board, &standing->position))
        return false;
    const Outlook *outlook = &standing->position.outlook;
    Position simplified = standing->position;
    position_simplify(rules, &simplified);
    standing->scrapyard_open = outlook_open_lines(&simplified.outlook) & rules->scrapyard_lines;
    position_close_starved(rules, &standing->position);

    for (int route = 0; route < ROUTES; route++)
        standing->scrapyard_routes[route] = scrapyard_route(rules, &outlook->scrapyard, route);
    standing->scrapyard_points = scrapyard_points(rules, &outlook->scrapyard);
    FOR_EACH (line, rules->lines)
        if (!outlook_needed(rules, outlook, line))
            standing->line_points[line] = (uint8_t)points_of_line(rules, board, line);
    for (int slot = 0; slot < MAX_BONUS_TILES; slot++)
        if (bonus_lines_done(outlook->bonus[slot]) >= 2)
            standing->bonus_earned[bonus_cell(outlook->bonus[slot])] =
                (uint8_t)((bonus_lines_done(outlook->bonus[slot]) - 1) *
                          bonus_half_value(rules->slot_metal[slot]));
    return true;
}
