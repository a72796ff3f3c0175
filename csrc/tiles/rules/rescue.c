#include "tiles/rules/rescue.h"

#include "tiles/rules/scoring.h"

/* What some lines and bonus tiles ask of the ScrapYard's empty cells, and where they leave it. */
typedef struct {
    CellSet cells;
    TileSet allowed[SCRAPYARD_CELLS]; /* from the first ScrapYard cell on */
    Scrapyard yard;
    LineSet counted; /* in `yard` already, for the sake of a bonus tile */
} Plan;

/* One line completed with one number. */
typedef struct {
    uint8_t line, rank, points;
} LineGoal;

/* A bonus tile on a cell, where it lies or could go, and lines through it to complete. */
typedef struct {
    uint8_t tile, cell, directions, lines_done;
} BonusGoal;

typedef struct {
    const Rules *rules;
    const Outlook *outlook;
    const uint8_t *cell_costs;
    int first_cell, best;
    LineGoal lines[DIRECTIONS * SCRAPYARD_CELLS * RANKS];
    int line_count;
    BonusGoal bonuses[MAX_BONUS_TILES * SCRAPYARD_CELLS * (DIRECTIONS + 1)];
    int bonus_count;
} Survey;

static void ask(const Survey *survey, Plan *plan, CellSet cells, TileSet tiles)
{
    cells &= survey->outlook->empty;
    plan->cells |= cells;
    FOR_EACH (cell, cells)
        plan->allowed[cell - survey->first_cell] &= tiles;
}

static bool beats_best(const Survey *survey, const Plan *plan, int *cost)
{
    *cost = 0;
    FOR_EACH (cell, plan->cells) {
        TileSet allowed = plan->allowed[cell - survey->first_cell];
        if (!allowed)
            return false;
        *cost += survey->cell_costs[count(allowed)];
    }
    return *cost < survey->best;
}

/* Whether each of `cells` can have a tile of its own. */
static bool can_fill(const Survey *survey, const Plan *plan, CellSet cells, TileSet taken)
{
    if (!cells)
        return true;
    CellSet others = cells & (cells - 1);
    TileSet choices = plan->allowed[first(cells) - survey->first_cell] & ~taken;
    if (count(choices) > count(others)) /* one is left whatever the others take */
        return can_fill(survey, plan, others, taken);
    FOR_EACH (tile, choices)
        if (can_fill(survey, plan, others, taken | bit(tile)))
            return true;
    return false;
}

/* Notes a plan that saves the ScrapYard. True when the plan falls short, and is worth adding to. */
static bool consider(Survey *survey, const Plan *plan)
{
    int cost;
    if (!beats_best(survey, plan, &cost))
        return false;
    if (!scrapyard_is_safe(survey->rules, &plan->yard))
        return true;
    if (can_fill(survey, plan, plan->cells, 0))
        survey->best = cost;
    return false;
}

static void add_lines(Survey *survey, const Plan *plan, int from, int room)
{
    const Rules *rules = survey->rules;
    for (int i = from; i < survey->line_count && survey->best; i++) {
        LineGoal goal = survey->lines[i];
        Scrapyard at_most = plan->yard; /* no later goal has more points */
        for (int added = 0; added < room; added++)
            scrapyard_add_line(&at_most, goal.points);
        if (scrapyard_with_lines(rules, &at_most) < SCRAPYARD_TARGET)
            return;
        if (has(plan->counted, goal.line))
            continue;
        Plan next = *plan;
        ask(survey, &next, rules->line_cells[goal.line],
            rules->rank_tiles[rules->line_direction[goal.line]][goal.rank]);
        scrapyard_add_line(&next.yard, goal.points);
        if (consider(survey, &next))
            add_lines(survey, &next, i + 1, room - 1);
    }
}

static void list_line_goals(Survey *survey)
{
    survey->line_count = 0;
    for (int rank = RANKS - 1; rank >= 0; rank--)
        FOR_EACH (line, survey->outlook->open[rank] & survey->rules->scrapyard_lines) {
            LineGoal goal = {(uint8_t)line, (uint8_t)rank, survey->rules->line_points[line][rank]};
            int place = survey->line_count++;
            for (; place && survey->lines[place - 1].points < goal.points; place--)
                survey->lines[place] = survey->lines[place - 1];
            survey->lines[place] = goal;
        }
}

static Plan with_bonus(const Survey *survey, Plan plan, BonusGoal goal)
{
    const Rules *rules = survey->rules;
    uint8_t *reached = plan.yard.bonus_tiles[rules->slot_metal[rules->bonus_slot[goal.tile]]];
    ask(survey, &plan, bit(goal.cell), bit(goal.tile));
    FOR_EACH (direction, goal.directions) {
        int line = rules->cell_line[goal.cell][direction], rank = tile_rank(goal.tile, direction);
        ask(survey, &plan, rules->line_cells[line], rules->rank_tiles[direction][rank]);
        if (rules->scrapyard_adds_up && !has(plan.counted, line)) {
            scrapyard_add_line(&plan.yard, rules->line_points[line][rank]);
            plan.counted |= (LineSet)bit(line);
        }
    }
    reached[0] += goal.lines_done < 2;
    reached[1] += goal.lines_done + count(goal.directions) == DIRECTIONS;
    return plan;
}

/* Notes the goals that are enough alone, and lists those that others can add to. */
static void list_bonus_goals(Survey *survey, const Plan *start, int tile, int cell, int lines_done)
{
    const Rules *rules = survey->rules;
    int open = outlook_lines_kept(rules, survey->outlook, tile, cell);
    for (int directions = open; directions; directions = (directions - 1) & open) {
        if (lines_done + count((uint64_t)directions) < 2)
            continue;
        BonusGoal goal = {(uint8_t)tile, (uint8_t)cell, (uint8_t)directions, (uint8_t)lines_done};
        Plan plan = with_bonus(survey, *start, goal);
        if (consider(survey, &plan) &&
            (rules->scrapyard_adds_up || has(rules->metal_tiles[SILVER], tile)))
            survey->bonuses[survey->bonus_count++] = goal;
    }
}

static void pair_silver_tiles(Survey *survey, const Plan *start)
{
    for (int i = 0; i < survey->bonus_count && survey->best; i++) {
        Plan one = with_bonus(survey, *start, survey->bonuses[i]);
        /* One of the two needs all its lines. */
        for (int k = 0; one.yard.bonus_tiles[SILVER][1] && k < survey->bonus_count; k++)
            if (survey->bonuses[k].tile != survey->bonuses[i].tile) {
                Plan both = with_bonus(survey, one, survey->bonuses[k]);
                consider(survey, &both);
            }
    }
}

/* Every mix of lines and of the goals for tiles after `last_tile`. Each goal adds 20 points or
 * more, so this goes three deep at most. */
static void mix_goals(Survey *survey, const Plan *plan, int last_tile)
{
    for (int i = 0; i < survey->bonus_count && survey->best; i++) {
        if (survey->bonuses[i].tile <= last_tile)
            continue;
        Plan next = with_bonus(survey, *plan, survey->bonuses[i]);
        if (consider(survey, &next)) {
            add_lines(survey, &next, 0, SCRAPYARD_LINES_COUNTED);
            mix_goals(survey, &next, survey->bonuses[i].tile);
        }
    }
}

static void add_bonus_tiles(Survey *survey, const Plan *start)
{
    const Rules *rules = survey->rules;
    const Outlook *outlook = survey->outlook;
    /* A tile from the bag is the only one that will do for its cell. */
    CellSet free_cells =
        survey->cell_costs[1] < survey->best ? outlook->empty & rules->scrapyard_cells : 0;
    survey->bonus_count = 0;
    FOR_EACH (tile, rules->bonus_tiles) {
        PlacedBonus placed = outlook->bonus[rules->bonus_slot[tile]];
        if (placed && has(rules->scrapyard_cells, bonus_cell(placed)))
            list_bonus_goals(survey, start, tile, bonus_cell(placed), bonus_lines_done(placed));
        FOR_EACH (cell, has(outlook->bag, tile) ? free_cells : 0)
            list_bonus_goals(survey, start, tile, cell, 0);
    }
    if (rules->scrapyard_adds_up)
        mix_goals(survey, start, -1);
    else
        pair_silver_tiles(survey, start);
}

int rescue_cost(const Rules *rules, const Outlook *outlook, const uint8_t *cell_costs)
{
    Survey survey; /* its lists are filled before they are read; clearing them would be slow */
    survey.rules = rules;
    survey.outlook = outlook;
    survey.cell_costs = cell_costs;
    survey.first_cell = first(rules->scrapyard_cells);
    survey.best = NO_RESCUE;
    Plan start = {.yard = outlook->scrapyard};
    for (int i = 0; i < SCRAPYARD_CELLS; i++)
        start.allowed[i] = outlook->bag;

    list_line_goals(&survey);
    add_lines(&survey, &start, 0, SCRAPYARD_LINES_COUNTED);
    if (survey.best)
        add_bonus_tiles(&survey, &start);
    return survey.best;
}
