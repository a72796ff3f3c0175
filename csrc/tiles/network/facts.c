#include "tiles/network/facts.h"

#include "tiles/rules/scoring.h"

enum {
    NUMBERS = DIRECTIONS * RANKS,
    SUPPLIES = MAX_TILES / RANKS + 1,
    SLACKS = 16,  /* supply less demand, from -7 */
    AMOUNTS = 21, /* ScrapYard points, in threes */
};

/* Never instantiated: the offset of an element is the index of that feature. */
typedef struct {
    char line_kind[BOARDS][DIRECTIONS][LENGTHS][LINE_STATES];
    char line_stage[LENGTHS][STAGES];
    char line_supply[BOARDS][LENGTHS][SUPPLIES];
    char line_number[BOARDS][NUMBERS][LENGTHS];
    char line_slack[FEW][SLACKS];
    char line_rivals[FEW][FEW];
    char line_option[BOARDS][NUMBERS][SLACKS];
    char line_bonus[FEW][9];
    char line_ray[LENGTHS][LENGTHS][SYMBOLS + 1];
    char line_ray_gain[LENGTHS][LENGTHS];
    char line_scrapyard[FEW][AMOUNTS];

    char cell_place[MAX_CELLS];
    char cell_stage[STAGES];
    char cell_spare[8];
    char cell_states[BOARDS][LINE_STATES][LINE_STATES][LINE_STATES];
    char cell_needs[FEW][FEW][FEW];
    char cell_fits[DIRECTIONS + 1][SUPPLIES];
    char cell_pair_fits[DIRECTIONS][RANKS][FEW];
    char cell_contest[2][FEW][FEW];
    char cell_bonus_fits[BOARDS][2][GOLD_COUNTS][FEW];
    char cell_ray_fits[LENGTHS][DIRECTIONS + 1][FEW];
    char cell_ray_clash;

    char bonus_state[BOARDS][METALS][DIRECTIONS][DIRECTIONS + 1];

    char hub_stage[STAGES];
    char hub_tile[MAX_TILES];
    char hub_slack[NUMBERS][SLACKS];
    char hub_best_ray[LENGTHS];
    char hub_scrapyard_lines[SCRAPYARD_LINES_COUNTED + 1][AMOUNTS];
    char hub_scrapyard_silver[FEW];
} Facts;

const int FACT_COUNT = sizeof(Facts);

/* Indexing a real object lets the undefined-behaviour sanitizer check each subscript. */
static const Facts INDEXED;
#define ADD(feature) (*next++ = (uint16_t)(&INDEXED.feature - (const char *)&INDEXED))

static int slack_bucket(int slack) { return max(0, min(slack + 7, SLACKS - 1)); }
static int amount_bucket(int points) { return min((max(points, 0) + 2) / 3, AMOUNTS - 1); }

static uint16_t *describe_cell_rays(const Survey *survey, int cell, uint16_t *next)
{
    const Rules *rules = survey->rules;
    const LineSet *rays = survey->outlook->rays;
    LineSet started = (rays[SUN] ^ rays[MOON]) & rules->cell_lines[cell];
    if (!started)
        return next;
    int leading = first(started);
    FOR_EACH (line, started)
        if (rules->line_length[line] > rules->line_length[leading])
            leading = line;
    TileSet fits = survey->fits[cell] & rules->symbol_tiles[has(rays[MOON], leading) ? MOON : SUN];
    ADD(cell_ray_fits[rules->line_length[leading]][survey->started[cell]][few(count(fits))]);
    if ((started & rays[SUN]) && (started & rays[MOON]))
        ADD(cell_ray_clash);
    return next;
}

static uint16_t *describe_cell(const Survey *survey, int cell, uint16_t *next)
{
    const Rules *rules = survey->rules;
    const uint8_t *lines = rules->cell_line[cell];
    int board = has(rules->scrapyard_cells, cell), started = survey->started[cell];
    int open_count = count(survey->open & rules->cell_lines[cell]);
    TileSet fits = survey->fits[cell];
    int states[DIRECTIONS], needs[DIRECTIONS];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        states[direction] = survey->state[lines[direction]];
        needs[direction] = states[direction] == CLOSED ? 0 : few(survey->needed[lines[direction]]);
    }
    ADD(cell_place[min(cell, rules->cell_opposite[cell])]);
    ADD(cell_states[board][states[0]][states[1]][states[2]]);
    ADD(cell_needs[needs[0]][needs[1]][needs[2]]);
    ADD(cell_fits[started][started ? count(fits) : 0]);
    if (started >= 2)
        ADD(cell_contest[started - 2][few(count(fits & ~survey->contested))]
                        [few(count(fits & survey->contested))]);
    if (started == DIRECTIONS)
        for (int given_up = 0; given_up < DIRECTIONS; given_up++) {
            TileSet pair = survey->accepted[lines[(given_up + 1) % DIRECTIONS]] &
                           survey->accepted[lines[(given_up + 2) % DIRECTIONS]];
            ADD(cell_pair_fits[given_up][states[given_up]][count(pair)]);
        }
    if (open_count >= 2 && (fits & rules->bonus_tiles))
        ADD(cell_bonus_fits[board][open_count - 2][gold_count(rules, fits)]
                           [few(count(fits & rules->metal_tiles[SILVER]))]);
    return describe_cell_rays(survey, cell, next);
}

uint16_t *facts_of_cell(const Survey *survey, int cell, uint16_t *next)
{
    if (survey->rules->cell_lines[cell] & (survey->open | survey->rays))
        next = describe_cell(survey, cell, next);
    else
        ADD(cell_spare[min(count(survey->outlook->empty & ~survey->cells), 7)]);
    ADD(cell_stage[survey->stage]);
    return next;
}

uint16_t *facts_of_bonus_tile(const Survey *survey, int slot, uint16_t *next)
{
    const Rules *rules = survey->rules;
    PlacedBonus bonus = survey->outlook->bonus[slot];
    int cell = bonus_cell(bonus);
    ADD(bonus_state[has(rules->scrapyard_cells, cell)][rules->slot_metal[slot]]
                   [bonus_lines_done(bonus)][count(survey->open & rules->cell_lines[cell])]);
    ADD(cell_stage[survey->stage]);
    return next;
}

static int line_points(const Survey *survey, int line)
{
    if (survey->state[line] < RANKS)
        return survey->rules->line_points[line][survey->state[line]];
    int points = 0, options = 0;
    for (int rank = 0; rank < RANKS; rank++)
        if (has(survey->outlook->open[rank], line)) {
            points += survey->rules->line_points[line][rank];
            options++;
        }
    return options ? points / options : 0;
}

int facts_stake(const Survey *survey, int line)
{
    return line_points(survey, line) + survey->bonus_stake[line];
}

static uint16_t *describe_started_line(const Survey *survey, int line, int board, uint16_t *next)
{
    int direction = survey->rules->line_direction[line], rank = survey->state[line];
    int needed = survey->needed[line], supply = survey->supply[direction][rank];
    ADD(line_supply[board][needed][supply]);
    ADD(line_number[board][direction * RANKS + rank][needed]);
    if (survey->claims[direction][rank] > 1) {
        ADD(line_slack[few(needed)][slack_bucket(supply - survey->demand[direction][rank])]);
        ADD(line_rivals[few(needed)][few(survey->claims[direction][rank] - 2)]);
    }
    return next;
}

static uint16_t *describe_untouched_line(const Survey *survey, int line, int board, uint16_t *next)
{
    int direction = survey->rules->line_direction[line];
    for (int rank = 0; rank < RANKS; rank++) {
        if (!has(survey->outlook->open[rank], line))
            continue;
        int slack = survey->supply[direction][rank] - survey->demand[direction][rank];
        ADD(line_option[board][direction * RANKS + rank]
                       [slack_bucket(slack - survey->needed[line])]);
    }
    return next;
}

static uint16_t *describe_open_line(const Survey *survey, int line, int board, uint16_t *next)
{
    int needed = few(survey->needed[line]), bonus = survey->bonus_stake[line];
    next = survey->state[line] == UNTOUCHED ? describe_untouched_line(survey, line, board, next)
                                            : describe_started_line(survey, line, board, next);
    if (bonus)
        ADD(line_bonus[needed][min(bonus / bonus_half_value(SILVER), 8)]);
    if (board) {
        Scrapyard after = survey->outlook->scrapyard;
        scrapyard_add_line(&after, line_points(survey, line));
        ADD(line_scrapyard[needed][amount_bucket(SCRAPYARD_TARGET -
                                                 scrapyard_with_lines(survey->rules, &after))]);
    }
    return next;
}

uint16_t *facts_of_line(const Survey *survey, int line, uint16_t *next)
{
    const Rules *rules = survey->rules;
    const Outlook *outlook = survey->outlook;
    int board = has(rules->scrapyard_lines, line);
    int length = rules->line_length[line], needed = survey->needed[line];
    ADD(line_kind[board][rules->line_direction[line]][length][survey->state[line]]);
    ADD(line_stage[needed][survey->stage]);
    if (has(survey->open, line))
        next = describe_open_line(survey, line, board, next);
    if (has(survey->rays, line)) {
        ADD(line_ray[length][needed]
                    [has(outlook->rays[SUN], line) + 2 * has(outlook->rays[MOON], line) - 1]);
        int to_beat = survey_ray_to_beat(survey, line);
        if (to_beat)
            ADD(line_ray_gain[length - to_beat][needed]);
    }
    return next;
}

uint16_t *facts_of_hub(const Survey *survey, uint16_t *next)
{
    const Outlook *outlook = survey->outlook;
    const Scrapyard *yard = &outlook->scrapyard;
    ADD(hub_stage[survey->stage]);
    ADD(hub_best_ray[max(outlook_best_ray(outlook, SUN), outlook_best_ray(outlook, MOON))]);
    FOR_EACH (tile, outlook->bag)
        ADD(hub_tile[tile]);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int rank = 0; rank < RANKS; rank++)
            ADD(hub_slack[direction * RANKS + rank][slack_bucket(survey->supply[direction][rank] -
                                                                 survey->demand[direction][rank])]);
    if (survey->open & survey->rules->scrapyard_lines) {
        int lines_done = !!yard->best_lines[0] + !!yard->best_lines[1] + !!yard->best_lines[2];
        ADD(hub_scrapyard_lines[lines_done]
                               [amount_bucket(scrapyard_with_lines(survey->rules, yard))]);
        int silver = scrapyard_route(survey->rules, yard, ROUTE_SILVER);
        ADD(hub_scrapyard_silver[few(silver / bonus_half_value(SILVER))]);
    }
    return next;
}
