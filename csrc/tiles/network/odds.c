#include "tiles/network/odds.h"

#include "tiles/network/facts.h"
#include "tiles/rules/rescue.h"

enum {
    GRADES = 16, /* of a chance, from certain to 2% and less */
    STAKES = 12, /* points, in steps of STAKE_STEP */
    STAKE_STEP = 20,
    /* A cell that nothing fits costs no more than this, as a crossing line can be given up. */
    MOST_CELL_COST = 32
};

/* Never instantiated: the offset of an element is the index of that feature. */
typedef struct {
    char line_number[BOARDS][LENGTHS][GRADES];
    char line_demand[FEW][GRADES];
    char line_fits[BOARDS][2][FEW][GRADES];
    char line_misfits[FEW][FEW];
    char line_bonus_supply[FEW][GOLD_COUNTS][FEW];
    char line_rescue[FEW][GRADES];
    char ray_symbol[LENGTHS][GRADES];
    char ray_fits[FEW][GRADES];
    char ray_misfits[FEW][FEW];
    char ray_lag[LENGTHS][FEW];

    char cell_fits[DIRECTIONS][GRADES];
    char cell_stake[DIRECTIONS][STAKES];
    char cell_half_bonus[BOARDS][GOLD_COUNTS][FEW];
    char cell_rescue[GRADES];

    char bonus_all_lines[METALS][DIRECTIONS][GRADES];
    char bonus_two_lines[METALS][GRADES];

    char hub_homeless[FEW][GRADES + 1];
    char hub_dumps[FEW][2 * FEW];
    char hub_rescue[SCRAPYARD_CELLS + 1][GRADES];
} Features;

const int ODDS_COUNT = sizeof(Features);

static const Features INDEXED;
#define ADD(feature)                                                                               \
    (*next++ = (uint16_t)(FACT_COUNT + (&INDEXED.feature - (const char *)&INDEXED)))

/* By multiplying, since maths libraries differ in their logarithms. */
static uint8_t cost_of(double chance)
{
    const double STEP = 0.9576032806985737, HALF_A_STEP = 0.9785720620877001; /* 2^(-1/16) */
    int cost = 0;
    for (double least = HALF_A_STEP; chance < least && cost < 6 * 16; least *= STEP)
        cost++;
    return (uint8_t)cost;
}

void odds_tables_init(OddsTables *tables, const Rules *rules)
{
    double chances[LENGTHS][MOST_SUPPLY + 1] = {0};
    for (int supply = 0; supply <= MOST_SUPPLY; supply++)
        chances[0][supply] = 1;
    *tables = (OddsTables){0};
    for (int cells = 1; cells <= rules->cell_count; cells++) {
        int bag = cells + rules->spare_tiles;
        for (int needed = MAX_LINE_LENGTH; needed; needed--)
            for (int supply = 0; supply <= min(bag, MOST_SUPPLY); supply++) {
                double *chance = &chances[needed][supply];
                *chance =
                    (supply * chances[needed - 1][max(supply - 1, 0)] + (bag - supply) * *chance) /
                    bag;
                tables->costs[cells][needed][supply] = cost_of(*chance);
            }
        for (int supply = 0; supply <= MOST_SUPPLY; supply++)
            tables->yard_cell_costs[cells][supply] =
                (uint8_t)min(tables->costs[cells][1][1], tables->costs[cells][2][supply] / 2);
    }
    for (int cost = 0, grade = 0; cost <= UINT8_MAX; cost++) {
        grade += grade < GRADES - 1 && 2 * (grade + 1) * (grade + 1) <= 5 * cost;
        tables->grades[cost] = (uint8_t)grade;
    }
}

static int grade(const Odds *odds, int cost) { return odds->tables->grades[min(cost, UINT8_MAX)]; }

static int cost(const Odds *odds, int needed, int supply)
{
    return odds->tables->costs[odds->survey->stage][needed][min(supply, MOST_SUPPLY)];
}

static int cell_cost(const Odds *odds, TileSet tiles)
{
    return min(cost(odds, 1, count(tiles)), MOST_CELL_COST);
}

void odds_init(Odds *odds, const Survey *survey, const OddsTables *tables)
{
    const Rules *rules = survey->rules;
    odds->survey = survey;
    odds->tables = tables;
    memset(odds->fit_costs, 0, sizeof odds->fit_costs);
    FOR_EACH (cell, survey->cells) {
        odds->cell_costs[cell] = (uint8_t)cell_cost(odds, survey->fits[cell]);
        for (int direction = 0; direction < DIRECTIONS; direction++)
            odds->fit_costs[rules->cell_line[cell][direction]] += odds->cell_costs[cell];
    }
    FOR_EACH (line, survey->open)
        odds->number_costs[line] =
            (uint16_t)cost(odds, survey->needed[line], count(survey->accepted[line]));
    if (survey->open & rules->scrapyard_lines)
        odds->rescue_grade = grade(
            odds, rescue_cost(rules, survey->outlook, tables->yard_cell_costs[survey->stage]));
}

uint16_t *odds_of_cell(const Odds *odds, int cell, uint16_t *next)
{
    const Survey *survey = odds->survey;
    const Rules *rules = survey->rules;
    int board = has(rules->scrapyard_cells, cell), started = survey->started[cell], stake = 0;
    TileSet on_one_line = 0, on_two_lines = 0;
    FOR_EACH (line, survey->open & rules->cell_lines[cell]) {
        on_two_lines |= on_one_line & survey->accepted[line];
        on_one_line |= survey->accepted[line];
        if (survey->state[line] < RANKS)
            stake += rules->line_points[line][survey->state[line]] + survey->bonus_stake[line];
    }
    if (started) {
        ADD(cell_fits[started - 1][grade(odds, odds->cell_costs[cell])]);
        ADD(cell_stake[started - 1][min(stake / STAKE_STEP, STAKES - 1)]);
    }
    TileSet halves = on_two_lines & ~survey->fits[cell];
    if (halves & rules->bonus_tiles)
        ADD(cell_half_bonus[board][gold_count(rules, halves)]
                           [few(count(halves & rules->metal_tiles[SILVER]))]);
    if (board && on_one_line)
        ADD(cell_rescue[odds->rescue_grade]);
    return next;
}

uint16_t *odds_of_bonus_tile(const Odds *odds, int slot, uint16_t *next)
{
    const Survey *survey = odds->survey;
    PlacedBonus bonus = survey->outlook->bonus[slot];
    int metal = survey->rules->slot_metal[slot], done = bonus_lines_done(bonus), sum = 0, worst = 0;
    LineSet pending = survey->open & survey->rules->cell_lines[bonus_cell(bonus)];
    FOR_EACH (line, pending) {
        int line_cost = max(odds->fit_costs[line], odds->number_costs[line]);
        sum += line_cost;
        worst = max(worst, line_cost);
    }
    bool can_have_all = done + count(pending) == DIRECTIONS;
    if (can_have_all)
        ADD(bonus_all_lines[metal][done][grade(odds, sum)]);
    if (done < 2)
        ADD(bonus_two_lines[metal][grade(odds, can_have_all ? sum - worst : sum)]);
    return next;
}

static uint16_t *describe_started_line(const Odds *odds, int line, uint16_t *next)
{
    const Survey *survey = odds->survey;
    const Rules *rules = survey->rules;
    int direction = rules->line_direction[line], rank = survey->state[line];
    int needed = survey->needed[line];
    ADD(line_number[has(rules->scrapyard_lines, line)][needed]
                   [grade(odds, odds->number_costs[line])]);
    if (survey->claims[direction][rank] > 1) {
        int demand = min(survey->demand[direction][rank], MAX_LINE_LENGTH);
        ADD(line_demand[few(needed)]
                       [grade(odds, cost(odds, demand, survey->supply[direction][rank]))]);
    }
    TileSet bonus = survey->accepted[line] & rules->bonus_tiles;
    if (bonus)
        ADD(line_bonus_supply[few(needed)][gold_count(rules, bonus)]
                             [few(count(bonus & rules->metal_tiles[SILVER]))]);
    return next;
}

static uint16_t *describe_open_line(const Odds *odds, int line, uint16_t *next)
{
    const Survey *survey = odds->survey;
    int board = has(survey->rules->scrapyard_lines, line), needed = few(survey->needed[line]);
    int started = survey->state[line] < RANKS, misfits = 0;
    FOR_EACH (cell, survey->rules->line_cells[line] & survey->cells)
        misfits += !survey->fits[cell];
    ADD(line_fits[board][started][needed][grade(odds, odds->fit_costs[line])]);
    if (misfits)
        ADD(line_misfits[needed][few(misfits)]);
    if (board)
        ADD(line_rescue[needed][odds->rescue_grade]);
    return started ? describe_started_line(odds, line, next) : next;
}

static uint16_t *describe_started_ray(const Odds *odds, int line, LineSet started, uint16_t *next)
{
    const Survey *survey = odds->survey;
    const Rules *rules = survey->rules;
    int length = rules->line_length[line], needed = survey->needed[line];
    int symbol = has(survey->outlook->rays[MOON], line) ? MOON : SUN;
    TileSet showing = survey->outlook->bag & rules->symbol_tiles[symbol];
    int fit_cost = 0, misfits = 0, fewest_needed = needed;
    FOR_EACH (cell, rules->line_cells[line] & survey->cells) {
        TileSet fits = survey->fits[cell];
        fit_cost += cell_cost(odds, fits ? fits & showing : showing);
        misfits += fits && !(fits & showing);
    }
    /* Only the longest ray scores, so one counts for little beside another that is further on. */
    LineSet rivals = rules->rays_by_symbol ? started & survey->outlook->rays[symbol] : started;
    FOR_EACH (other, rivals & rules->rays_longer_than[length - 1])
        fewest_needed = min(fewest_needed, survey->needed[other]);
    ADD(ray_symbol[needed][grade(odds, cost(odds, needed, count(showing)))]);
    ADD(ray_fits[few(needed)][grade(odds, fit_cost)]);
    ADD(ray_lag[length][few(needed - fewest_needed)]);
    if (misfits)
        ADD(ray_misfits[few(needed)][few(misfits)]);
    return next;
}

uint16_t *odds_of_line(const Odds *odds, int line, uint16_t *next)
{
    const LineSet *rays = odds->survey->outlook->rays;
    LineSet started_rays = rays[SUN] ^ rays[MOON];
    if (has(odds->survey->open, line))
        next = describe_open_line(odds, line, next);
    return has(started_rays, line) ? describe_started_ray(odds, line, started_rays, next) : next;
}

uint16_t *odds_of_hub(const Odds *odds, uint16_t *next)
{
    const Survey *survey = odds->survey;
    const Outlook *outlook = survey->outlook;
    /* A tile that fits no started line anywhere needs a dump: a cell on none, where it spoils
     * nothing. */
    TileSet homeless = outlook->bag;
    int dumps = count(outlook->empty & ~survey->cells), on_one_line = 0;
    FOR_EACH (cell, survey->cells) {
        homeless &= survey->started[cell] ? ~survey->fits[cell] : homeless;
        dumps += !survey->started[cell];
        on_one_line += survey->started[cell] == 1;
    }
    ADD(hub_homeless[few(dumps)][GRADES * count(homeless) / count(outlook->bag)]);
    ADD(hub_dumps[few(dumps)][min(on_one_line, 2 * FEW - 1)]);
    if (survey->open & survey->rules->scrapyard_lines)
        ADD(hub_rescue[count(outlook->empty & survey->rules->scrapyard_cells)][odds->rescue_grade]);
    return next;
}
