#include "tiles/network/bag_scores.h"

#include <math.h>
#include <string.h>

typedef float ByRank __attribute__((vector_size(RANKS * sizeof(float)), aligned(4), may_alias));
typedef int32_t RankMask __attribute__((vector_size(RANKS * sizeof(int32_t))));

static ByRank either(RankMask mask, ByRank where_set, float elsewhere)
{
    return (ByRank)((mask & (RankMask)where_set) | (~mask & (RankMask)(elsewhere + (ByRank){0})));
}

/* What a line adds to the score of a tile on any of its cells. */
typedef struct {
    RankMask kept;
    ByRank by_rank;
    float by_symbol[SYMBOLS], by_metal[METALS];
} LineTerms;

static void find_line_terms(const Outlook *outlook, const MoveScores *scores, LineTerms *lines)
{
    const float *outputs = scores->outputs + scores->first_line_node * MOVE_OUTPUTS;
    RankMask open;
    memcpy(&open, outlook->open, sizeof open);
    memset(lines, 0, MAX_LINES * sizeof *lines);
    FOR_EACH (line, scores->lines) {
        LineTerms *terms = &lines[line];
        if (has(outlook_open_lines(outlook), line)) {
            terms->kept = -(open >> line & 1);
            terms->by_rank =
                either(terms->kept, *(const ByRank *)&outputs[LINE_KEPT], outputs[LINE_BROKEN]);
            memcpy(terms->by_metal, &outputs[LINE_BONUS], sizeof terms->by_metal);
        }
        for (int symbol = 0; symbol < SYMBOLS && has(outlook_open_rays(outlook), line); symbol++)
            terms->by_symbol[symbol] = outputs[LINE_RAY + has(outlook->rays[symbol], line)];
        outputs += MOVE_OUTPUTS;
    }
}

/* `moons` holds 1 for each tile that shows one. */
static void score_every_tile(const float *outputs, const LineTerms *const *lines,
                             const float *moons, float *by_tile)
{
    ByRank numbers[DIRECTIONS], falling[1 << (DIRECTIONS - 1)];
    float sun = outputs[CELL_SYMBOL + SUN], moon = outputs[CELL_SYMBOL + MOON];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        numbers[direction] =
            *(const ByRank *)&outputs[CELL_NUMBER + direction * RANKS] + lines[direction]->by_rank;
        sun += lines[direction]->by_symbol[SUN];
        moon += lines[direction]->by_symbol[MOON];
    }
    /* For each way that the other two lines can fare. */
    const float *kept = &outputs[CELL_LINES_KEPT];
    for (int others = 0; others < 4; others++)
        falling[others] =
            numbers[2] + sun + either(lines[2]->kept, kept[4 + others] + (ByRank){0}, kept[others]);
    for (int vertical = 0, tile = 0; vertical < RANKS; vertical++)
        for (int rising = 0; rising < RANKS; rising++, tile += RANKS)
            *(ByRank *)&by_tile[tile] =
                falling[(lines[0]->kept[vertical] & 1) | (lines[1]->kept[rising] & 2)] +
                (numbers[0][vertical] + numbers[1][rising]) +
                (moon - sun) * *(const ByRank *)&moons[tile];
}

static float bonus_terms(const Rules *rules, const float *outputs, const LineTerms *const *lines,
                         int tile)
{
    int metal = rules->slot_metal[rules->bonus_slot[tile]], kept_count = 0;
    float of_lines = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int kept = lines[direction]->kept[tile_rank(tile, direction)] & 1;
        kept_count += kept;
        of_lines += (float)kept * lines[direction]->by_metal[metal];
    }
    return outputs[CELL_BONUS + metal * (DIRECTIONS + 1) + kept_count] +
           (float)(kept_count >= 2) * of_lines;
}

float bag_scores_at_best(const Rules *rules, const Outlook *outlook, const MoveScores *scores,
                          int *homes)
{
    LineTerms lines[MAX_LINES];
    float moons[MAX_TILES], by_tile[MAX_TILES], best[MAX_TILES], sum = 0;
    find_line_terms(outlook, scores, lines);
    for (int tile = 0; tile < MAX_TILES; tile++) {
        moons[tile] = rules->tile_symbol[tile] == MOON;
        best[tile] = -INFINITY;
    }
    const float *outputs = scores->outputs;
    FOR_EACH (cell, scores->cells) {
        const uint8_t *at = rules->cell_line[cell];
        const LineTerms *crossing[] = {&lines[at[0]], &lines[at[1]], &lines[at[2]]};
        score_every_tile(outputs, crossing, moons, by_tile);
        FOR_EACH (tile, outlook->bag & rules->bonus_tiles)
            by_tile[tile] += bonus_terms(rules, outputs, crossing, tile);
        for (int tile = 0; homes && tile < MAX_TILES; tile++)
            homes[tile] =
                by_tile[tile] > best[tile] || cell == first(scores->cells) ? cell : homes[tile];
        for (int tile = 0; tile < MAX_TILES; tile++)
            best[tile] = best[tile] > by_tile[tile] ? best[tile] : by_tile[tile];
        outputs += MOVE_OUTPUTS;
    }
    FOR_EACH (tile, outlook->bag)
        sum += best[tile];
    return sum;
}
