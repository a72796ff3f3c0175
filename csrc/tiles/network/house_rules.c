#include "tiles/network/house_rules.h"

#include "tiles/network/facts.h"
#include "tiles/network/odds.h"

enum { STAGE_STEP = 4 };

/* Never instantiated: the offset of an element is the index of that feature. */
typedef struct {
    /* Where each symbol has a ray of its own. */
    char line_ray_gain[LENGTHS][LENGTHS];
    char line_ray_rivals[2][FEW][FEW];
    char hub_best_rays[LENGTHS][LENGTHS];
    char hub_rays_open[SYMBOLS + 1][STAGES / STAGE_STEP + 1];

    /* Where the ScrapYard adds up. */
    char line_summed[FEW][LINE_STATES];
    char cell_summed[GOLD_COUNTS][FEW];
    char bonus_summed[METALS][DIRECTIONS];
    char hub_summed[SCRAPYARD_CELLS + 1];

    /* Of each bonus tile in the bag. */
    char hub_bonus_number[METALS][DIRECTIONS][RANKS];
} Features;

const int HOUSE_RULE_COUNT = sizeof(Features);
const int OTHER_SCORING_COUNT = offsetof(Features, hub_bonus_number);

static const Features INDEXED;
#define ADD(feature)                                                                               \
    (*next++ = (uint16_t)(FACT_COUNT + ODDS_COUNT + (&INDEXED.feature - (const char *)&INDEXED)))

static bool is_summed(const Survey *survey, LineSet lines)
{
    return survey->rules->scrapyard_adds_up &&
           lines & survey->open & survey->rules->scrapyard_lines;
}

uint16_t *house_rules_of_cell(const Survey *survey, int cell, uint16_t *next)
{
    const Rules *rules = survey->rules;
    if (is_summed(survey, rules->cell_lines[cell]))
        ADD(cell_summed[gold_count(rules, survey->fits[cell])]
                       [few(count(survey->fits[cell] & rules->metal_tiles[SILVER]))]);
    return next;
}

uint16_t *house_rules_of_bonus_tile(const Survey *survey, int slot, uint16_t *next)
{
    PlacedBonus bonus = survey->outlook->bonus[slot];
    if (is_summed(survey, survey->rules->cell_lines[bonus_cell(bonus)]))
        ADD(bonus_summed[survey->rules->slot_metal[slot]][bonus_lines_done(bonus)]);
    return next;
}

uint16_t *house_rules_of_line(const Survey *survey, int line, uint16_t *next)
{
    const Rules *rules = survey->rules;
    const LineSet *rays = survey->outlook->rays;
    int needed = survey->needed[line], length = rules->line_length[line];
    if (is_summed(survey, (LineSet)bit(line)))
        ADD(line_summed[few(needed)][survey->state[line]]);
    if (rules->rays_by_symbol && has(survey->rays, line)) {
        int symbol = has(rays[MOON], line) ? MOON : SUN;
        bool is_started = has(rays[SUN] ^ rays[MOON], line);
        LineSet rivals = rays[symbol] & ~rays[!symbol] & ~(LineSet)bit(line);
        ADD(line_ray_gain[length - survey_ray_to_beat(survey, line)][needed]);
        ADD(line_ray_rivals[is_started][few(needed)][is_started ? few(count(rivals)) : 0]);
    }
    return next;
}

uint16_t *house_rules_of_hub(const Survey *survey, uint16_t *next)
{
    const Rules *rules = survey->rules;
    const Outlook *outlook = survey->outlook;
    if (rules->rays_by_symbol && survey->rays) {
        int sun = outlook_best_ray(outlook, SUN), moon = outlook_best_ray(outlook, MOON);
        ADD(hub_best_rays[min(sun, moon)][max(sun, moon)]);
        ADD(hub_rays_open[!!outlook->rays[SUN] + !!outlook->rays[MOON]]
                         [survey->stage / STAGE_STEP]);
    }
    if (is_summed(survey, rules->lines))
        ADD(hub_summed[count(outlook->empty & rules->scrapyard_cells)]);
    for (int metal = 0; metal < METALS; metal++)
        FOR_EACH (tile, outlook->bag & rules->metal_tiles[metal])
            for (int direction = 0; direction < DIRECTIONS; direction++)
                ADD(hub_bonus_number[metal][direction][tile_rank(tile, direction)]);
    return next;
}
