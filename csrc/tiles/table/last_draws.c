#include "tiles/table/last_draws.h"

#include "tiles/rules/scoring.h"

/* The tiles of a bag, by what they do on one cell. */
typedef struct {
    int count;
    uint8_t examples[LAST_TILES];
} Kinds;

/* `kind_of` is indexed by a tile's place in the bag. */
static Kinds sort_tiles(const Rules *rules, const Outlook *outlook, int cell, uint8_t *kind_of)
{
    TileSet fitting[DIRECTIONS];
    for (int direction = 0; direction < DIRECTIONS; direction++)
        fitting[direction] = outlook_fitting_tiles(rules, outlook, cell, direction);
    TileSet two_lines = (fitting[0] & fitting[1]) | (fitting[2] & (fitting[0] | fitting[1]));
    TileSet special = two_lines & rules->bonus_tiles;
    bool symbols_matter = outlook_open_rays(outlook) & rules->cell_lines[cell];
    Kinds kinds = {0};
    for (TileSet rest = outlook->bag; rest; kinds.count++) {
        int tile = first(rest);
        TileSet alike = rest & (has(special, tile) ? bit(tile) : ~special);
        for (int direction = 0; direction < DIRECTIONS; direction++)
            alike &= has(fitting[direction], tile)
                         ? rules->rank_tiles[direction][tile_rank(tile, direction)]
                         : ~fitting[direction];
        if (symbols_matter)
            alike &= rules->symbol_tiles[rules->tile_symbol[tile]];
        FOR_EACH (member, alike)
            kind_of[count(outlook->bag & (bit(member) - 1))] = (uint8_t)kinds.count;
        kinds.examples[kinds.count] = (uint8_t)tile;
        rest &= ~alike;
    }
    return kinds;
}

static int16_t score_after(const Rules *rules, Position board, int tile, int cell)
{
    score_placement(rules, &board, tile, cell);
    return (int16_t)position_banked(&board);
}

static void init_two_cells(LastDraws *draws, const Rules *rules, const Position *board)
{
    const Outlook *outlook = &board->outlook;
    int cells[] = {first(outlook->empty), first(outlook->empty & (outlook->empty - 1))};
    Kinds lower = sort_tiles(rules, outlook, cells[0], draws->kinds[0]);
    Kinds upper = sort_tiles(rules, outlook, cells[1], draws->kinds[1]);
    int16_t finals[LAST_TILES][LAST_TILES];
    for (int i = 0; i < lower.count; i++) {
        Position next = *board;
        score_placement(rules, &next, lower.examples[i], cells[0]);
        for (int k = 0; k < upper.count; k++)
            finals[i][k] = score_after(rules, next, upper.examples[k], cells[1]);
        for (int column = 0; column < LAST_TILES; column++)
            draws->scores[0][i][column] = finals[i][draws->kinds[1][column]];
    }
    for (int k = 0; k < upper.count; k++)
        for (int column = 0; column < LAST_TILES; column++)
            draws->scores[1][k][column] = finals[draws->kinds[0][column]][k];
}

static int count_columns(const Outlook *outlook)
{
    return outlook->empty ? count(outlook->bag) : 1;
}

void last_draws_init(LastDraws *draws, const Rules *rules, const Position *board)
{
    const Outlook *outlook = &board->outlook;
    draws->rows = last_draws_rows(outlook);
    draws->columns = count_columns(outlook);
    memset(draws->kinds, 0, sizeof draws->kinds);
    if (draws->rows > 1) {
        init_two_cells(draws, rules, board);
        return;
    }
    int16_t scores[LAST_TILES] = {(int16_t)position_banked(board)};
    int column = 0;
    FOR_EACH (tile, outlook->empty ? outlook->bag : 0)
        scores[column++] = score_after(rules, *board, tile, first(outlook->empty));
    for (int choice = 0; choice < LAST_CELLS; choice++)
        memcpy(draws->scores[choice][0], scores, sizeof scores);
}

static const int16_t *scores_of(const LastDraws *draws, int row, int choice)
{
    return draws->scores[choice][draws->kinds[choice][row]];
}

/* No tile comes twice. */
static bool can_happen(int rows, int row, int column) { return rows == 1 || row != column; }

static int sum_of_row(const LastDraws *draws, int row, const int16_t *scores)
{
    int sum = can_happen(draws->rows, row, row) ? 0 : -scores[row];
    for (int column = 0; column < draws->columns; column++)
        sum += scores[column];
    return sum;
}

const int16_t *last_draws_for_mean(const LastDraws *draws, int row)
{
    const int16_t *lower = scores_of(draws, row, 0), *upper = scores_of(draws, row, 1);
    return sum_of_row(draws, row, upper) > sum_of_row(draws, row, lower) ? upper : lower;
}

Total last_draws_score(const LastDraws *draws)
{
    Total total = 0;
    for (int row = 0; row < draws->rows; row++)
        total += max(sum_of_row(draws, row, scores_of(draws, row, 0)),
                     sum_of_row(draws, row, scores_of(draws, row, 1)));
    return total;
}

static void raise_bars(Bars *bars, const int16_t *scores, int columns)
{
    for (int column = 0; column < columns; column++) {
        if (scores[column] == bars->score[column])
            bars->tie[column] = (uint8_t)(WHOLE_WIN / (WHOLE_WIN / bars->tie[column] + 1));
        bars->tie[column] =
            scores[column] > bars->score[column] ? WHOLE_WIN / 2 : bars->tie[column];
        bars->score[column] = (int16_t)max(scores[column], bars->score[column]);
    }
}

void last_draws_set_bars(const Rules *rules, const Table *table, Bars *bars)
{
    const Outlook *outlook = &table->boards[0].outlook;
    int rows = last_draws_rows(outlook), columns = count_columns(outlook);
    for (int column = 0; column < LAST_TILES; column++) {
        bars->score[column] = column < columns ? table->target : INT16_MAX;
        bars->tie[column] = WHOLE_WIN;
    }
    for (int row = rows - 1; rows > 1 && row >= 0; row--) {
        bars[row] = bars[0];
        bars[row].score[row] = INT16_MAX;
    }
    for (int seat = 1; seat < table->seats; seat++) {
        LastDraws draws;
        last_draws_init(&draws, rules, &table->boards[seat]);
        for (int row = 0; row < rows; row++)
            raise_bars(&bars[row], last_draws_for_mean(&draws, row), columns);
    }
}

/* In 16 bits and without branches, so that compilers use vectors. */
static inline int share_of_row(const int16_t *scores, const Bars *bars)
{
    int16_t sum = 0;
    for (int column = 0; column < LAST_TILES; column++)
        sum += (int16_t)((-(scores[column] > bars->score[column]) & WHOLE_WIN) |
                         (-(scores[column] == bars->score[column]) & bars->tie[column]));
    return sum;
}

Total last_draws_share(const LastDraws *draws, const Bars *bars)
{
    Total total = 0;
    for (int row = 0; row < draws->rows; row++)
        total += max(share_of_row(scores_of(draws, row, 0), &bars[row]),
                     share_of_row(scores_of(draws, row, 1), &bars[row]));
    return total;
}

Total last_draws_share_for_mean(const LastDraws *draws, const Bars *bars)
{
    Total total = 0;
    for (int row = 0; row < draws->rows; row++)
        total += share_of_row(last_draws_for_mean(draws, row), &bars[row]);
    return total;
}

void last_draws_divide(const Rules *rules, const Table *table, Total *shares)
{
    LastDraws draws[MAX_SEATS];
    for (int seat = 0; seat < table->seats; seat++)
        last_draws_init(&draws[seat], rules, &table->boards[seat]);
    for (int row = 0; row < draws->rows; row++) {
        const int16_t *scores[MAX_SEATS];
        for (int seat = 0; seat < table->seats; seat++)
            scores[seat] = last_draws_for_mean(&draws[seat], row);
        for (int column = 0; column < draws->columns; column++) {
            int highest = INT16_MIN, winners = 0;
            for (int seat = 0; seat < table->seats; seat++)
                highest = max(highest, scores[seat][column]);
            for (int seat = 0; seat < table->seats; seat++)
                winners += scores[seat][column] == highest;
            for (int seat = 0; seat < table->seats && can_happen(draws->rows, row, column); seat++)
                shares[seat] += scores[seat][column] == highest ? WHOLE_WIN / winners : 0;
        }
    }
}
