/* What the best board's search expects of the plan that a full board fulfils. */
#include "tiles/best/plan.h"

static int ray_length(const Rules *rules, const Plan *plan, int symbol)
{
    return plan->ray_line[symbol] == NO_RAY ? 0 : rules->line_length[plan->ray_line[symbol]];
}

/* `board` must be valid. Of the bonus tiles, the plan has those on two complete lines or more. */
int planned_score(const RuleBook *book, const uint8_t *board)
{
    Rules rules;
    Plan plan;
    rules_init(&rules, book);
    plan_init(&plan);
    LineSet complete = 0;
    FOR_EACH (line, rules.lines) {
        TileSet on_line = 0;
        FOR_EACH (cell, rules.line_cells[line])
            on_line |= bit(board[cell]);
        int direction = rules.line_direction[line], rank = tile_rank(first(on_line), direction);
        if (!(on_line & ~rules.rank_tiles[direction][rank])) {
            plan.line_rank[line] = (uint8_t)rank;
            complete |= (LineSet)bit(line);
        }
        int symbol = rules.tile_symbol[first(on_line)];
        if (!(on_line & ~rules.symbol_tiles[symbol]) &&
            has(rules.rays_longer_than[ray_length(&rules, &plan, symbol)], line))
            plan.ray_line[symbol] = (uint8_t)line;
    }
    if (!rules.rays_by_symbol)
        plan.ray_line[ray_length(&rules, &plan, SUN) > ray_length(&rules, &plan, MOON)] = NO_RAY;
    TileSet earning = 0;
    FOR_EACH (cell, rules.cells)
        if (has(rules.bonus_tiles, board[cell]) && count(complete & rules.cell_lines[cell]) >= 2) {
            earning |= bit(board[cell]);
            plan.bonus_start[rules.bonus_slot[board[cell]]] = (uint8_t)cell;
        }
    Reserved reserved;
    return plan_promise(&rules, earning, &plan, &reserved);
}
