#include "tiles/network/move_scores.h"

#include <math.h>

/* Part of the layout. */
enum {
    CELL_NUMBER = 0,
    CELL_LINES_KEPT = CELL_NUMBER + DIRECTIONS * RANKS,
    CELL_SYMBOL = CELL_LINES_KEPT + (1 << DIRECTIONS),
    CELL_BONUS = CELL_SYMBOL + SYMBOLS,
    CELL_OUTPUTS = CELL_BONUS + METALS * (DIRECTIONS + 1),

    LINE_KEPT = 0,
    LINE_BROKEN = LINE_KEPT + RANKS,
    LINE_BONUS = LINE_BROKEN + 1,
    LINE_RAY = LINE_BONUS + METALS,
    LINE_OUTPUTS = LINE_RAY + 2
};

_Static_assert((int)CELL_OUTPUTS <= (int)MOVE_OUTPUTS && (int)LINE_OUTPUTS <= (int)STAKED_OUTPUTS,
               "each term needs an output of its own");

int move_score_terms(const Rules *rules, const Outlook *outlook, const MoveScores *scores, int tile,
                     int cell, int *terms)
{
    int kept = outlook_lines_kept(rules, outlook, tile, cell), kept_count = count((uint64_t)kept);
    int symbol = rules->tile_symbol[tile], metal = rules->slot_metal[rules->bonus_slot[tile]];
    bool is_bonus = has(rules->bonus_tiles, tile);
    int cell_row = MOVE_OUTPUTS * count(scores->cells & (bit(cell) - 1)), total = 0;
    terms[total++] = cell_row + CELL_LINES_KEPT + kept;
    terms[total++] = cell_row + CELL_SYMBOL + symbol;
    if (is_bonus)
        terms[total++] = cell_row + CELL_BONUS + metal * (DIRECTIONS + 1) + kept_count;

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int line = rules->cell_line[cell][direction], rank = tile_rank(tile, direction);
        int line_row =
            MOVE_OUTPUTS * (scores->first_line_node + count(scores->lines & (bit(line) - 1)));
        bool continued = has((uint64_t)kept, direction);
        terms[total++] = cell_row + CELL_NUMBER + direction * RANKS + rank;
        if (has(outlook_open_lines(outlook), line))
            terms[total++] = line_row + (continued ? LINE_KEPT + rank : LINE_BROKEN);
        if (is_bonus && continued && kept_count >= 2)
            terms[total++] = line_row + LINE_BONUS + metal;
        if (has(outlook_open_rays(outlook), line))
            terms[total++] = line_row + LINE_RAY + has(outlook->rays[symbol], line);
    }
    return total;
}

void move_scores_for_tile(const Rules *rules, const Outlook *outlook, const MoveScores *scores,
                          int tile, float *by_cell)
{
    FOR_EACH (cell, scores->cells) {
        int terms[MAX_SCORE_TERMS];
        int term_count = move_score_terms(rules, outlook, scores, tile, cell, terms);
        float sum = 0;
        for (int i = 0; i < term_count; i++)
            sum += scores->outputs[terms[i]];
        *by_cell++ = sum;
    }
}

/* From here on the terms of move_score_terms() are added for all tiles at once. */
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

float move_scores_at_best(const Rules *rules, const Outlook *outlook, const MoveScores *scores,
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
