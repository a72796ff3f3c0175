#include "levelx/network/features.h"

#include <stddef.h>
#include <string.h>

enum {
    STACK_BANDS = 6,
    SPARE_LEVELS = 3, /* chips of a row beyond the sets completed: 0, 1, more */
    MAX_LEAD = 40,
    CLOSING_CHIPS = 3, /* from this near the end, every point of a lead has its own feature */
    MAX_CHIPS_TO_END = 27,
    TABLE_SIZES = MAX_SEATS - MIN_SEATS + 1,
    DISTANCES = 4, /* of a piece from X; the last stands for any greater one, and for no seat */
    FEW_CHIPS = 2,
    MOST_MISSING = 4
};

static const uint8_t STACK_BAND[MAX_STACK + 1] = {0, 0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5};

/* Holds no data: a feature's index is the offset of its byte. */
typedef struct {
    struct {
        char piece[ROWS][MAX_FIELDS][STACK_BANDS];
        char x_held[ROWS][MAX_FIELDS][2]; /* by the nearest rival's field; whether chips are few */
        char spare_chips[ROWS][MAX_FIELDS + 1][SPARE_LEVELS];
        char rows_missing[1 << ROWS];
        char next_set[BONUS_TILES][ROWS + 1];
        char set_after[BONUS_TILES][ROWS + 1];
        char closing_lead[2][2 * MAX_LEAD + 1];
    } seats[MAX_SEATS];
    char stack[ROWS][MAX_STACK + 1];
    char turn[TABLE_SIZES][MAX_SEATS][2];
    char ending[CLOSED_ROWS_TO_END + 1][BONUS_TILES + 1];
    char chips_to_end[TABLE_SIZES][MAX_CHIPS_TO_END + 1];

    char seat_turn[MAX_SEATS][MAX_SEATS][2]; /* by the seats after it in a round; the last round */
    char row_race[DISTANCES * DISTANCES * DISTANCES * DISTANCES];
    char row_time[TABLE_SIZES][MAX_CHIPS_TO_END + 1];
    char row_wanted[MAX_SEATS][BONUS_TILES][2][MOST_MISSING]; /* for a set that lacks so many */
} Features;

static const Features INDEXED;

#define FEATURE(member) ((uint16_t)(&INDEXED.member - (const char *)&INDEXED))

const int FEATURE_COUNT = sizeof(Features), EARLY_FEATURE_COUNT = offsetof(Features, seat_turn);

static int at_most(int value, int limit) { return value < limit ? value : limit; }

static int within(int value, int limit) { return value < -limit ? -limit : at_most(value, limit); }

/* The chips in the three smallest stacks; 0 in the last round. */
static int count_chips_to_end(const Position *position)
{
    if (position_in_last_round(position))
        return 0;
    int smallest[CLOSED_ROWS_TO_END] = {MAX_STACK, MAX_STACK, MAX_STACK};
    for (int row = 0; row < ROWS; row++)
        for (int i = 0, stack = position->stacks[row]; i < CLOSED_ROWS_TO_END; i++) {
            int lower = at_most(stack, smallest[i]);
            stack += smallest[i] - lower;
            smallest[i] = lower;
        }
    return at_most(smallest[0] + smallest[1] + smallest[2], MAX_CHIPS_TO_END);
}

static uint16_t *add_lead_features(const Position *position, int index, int place, int chips_to_end,
                                   uint16_t *active, float *measures)
{
    int score = position->seats[index].score, best_other = 0, total = 0;
    for (int other = 0; other < position->players; other++) {
        total += position->seats[other].score;
        if (other != index && position->seats[other].score > best_other)
            best_other = position->seats[other].score;
    }
    int lead = score - best_other;
    if (chips_to_end <= CLOSING_CHIPS)
        *active++ = FEATURE(
            seats[place].closing_lead[chips_to_end == 0][within(lead, MAX_LEAD) + MAX_LEAD]);
    measures[1] = (float)lead / 32;
    measures[2] = (float)within(lead, 60) / (float)(12 + 2 * chips_to_end);
    measures[3] = (float)(score * position->players - total) / 128;
    return active;
}

/* `rows` are the `next` of the rows' nodes. */
static void add_piece_features(const Position *position, int index, int place, uint16_t **rows,
                               float *measures)
{
    int points_under_x = 0;
    for (int row = 0; row < ROWS; row++) {
        int stack = position->stacks[row], field = position->seats[index].fields[row], rival = 0;
        if (!field)
            continue;
        *rows[row]++ = FEATURE(seats[place].piece[row][field - 1][STACK_BAND[stack]]);
        if (field < ROW_FIELDS[row])
            continue;
        for (int other = 0; other < position->players; other++)
            if (other != index && position->seats[other].fields[row] > rival)
                rival = position->seats[other].fields[row];
        *rows[row]++ = FEATURE(seats[place].x_held[row][rival][stack <= FEW_CHIPS]);
        points_under_x += at_most(stack, 3) * (LOWEST_ROW + row);
    }
    measures[0] = (float)points_under_x / 64;
}

static uint16_t *add_set_features(const Position *position, int index, int place, uint16_t *active,
                                  uint16_t **rows)
{
    const Seat *seat = &position->seats[index];
    int in_reach = position_tiles_in_reach(position, index), taken = position->tiles_taken;
    if (!in_reach)
        return active;
    int missing_rows = 0, missing = 0, missing_after = 0;
    for (int row = 0; row < ROWS; row++) {
        int spare = at_most(seat->chips[row] - seat->sets, SPARE_LEVELS - 1);
        missing_rows |= (spare == 0) << row;
        missing += spare == 0;
        missing_after += spare <= 1;
        *rows[row]++ = FEATURE(seats[place].spare_chips[row][seat->fields[row]][spare]);
    }
    for (int left = missing_rows; left; left &= left - 1) {
        int row = __builtin_ctz((unsigned)left), few = position->stacks[row] <= FEW_CHIPS;
        *rows[row]++ = FEATURE(row_wanted[place][taken][few][at_most(missing, MOST_MISSING) - 1]);
    }
    *active++ = FEATURE(seats[place].rows_missing[missing_rows]);
    *active++ = FEATURE(seats[place].next_set[taken][missing]);
    *active++ = FEATURE(seats[place].set_after[in_reach - 1][missing_after]);
    return active;
}

void features_extract(const Position *position, uint16_t *next[NODES], float *measures)
{
    uint16_t **rows = next + ROW_NODES;
    int chips_to_end = count_chips_to_end(position), table = position->players - MIN_SEATS;
    int last_round = position_in_last_round(position), races[ROWS] = {0}, digit = 1;
    memset(measures, 0, MEASURES * sizeof *measures);
    for (int place = 0, seat = position->to_move; place < position->players; place++) {
        uint16_t *own = next[SEAT_NODES + place];
        *own++ = FEATURE(seat_turn[place][position->players - 1 - seat][last_round]);
        own = add_lead_features(position, seat, place, chips_to_end, own, measures);
        next[SEAT_NODES + place] = add_set_features(position, seat, place, own, rows);
        add_piece_features(position, seat, place, rows, measures);
        for (int row = 0; row < ROWS; row++) {
            int distance = ROW_FIELDS[row] - position->seats[seat].fields[row];
            races[row] += digit * (DISTANCES - 1 - at_most(distance, DISTANCES - 1));
        }
        digit *= DISTANCES;
        measures += MEASURES_PER_SEAT;
        seat = seat + 1 < position->players ? seat + 1 : 0;
    }
    for (int row = 0; row < ROWS; row++) {
        *rows[row]++ = FEATURE(stack[row][position->stacks[row]]);
        if (position->stacks[row]) {
            *rows[row]++ = FEATURE(row_race[races[row]]);
            *rows[row]++ = FEATURE(row_time[table][chips_to_end]);
        }
    }
    int closed = at_most(position->closed_rows, CLOSED_ROWS_TO_END);
    *next[TABLE_NODE]++ = FEATURE(turn[table][position->to_move][last_round]);
    *next[TABLE_NODE]++ = FEATURE(ending[closed][position->tiles_taken]);
    *next[TABLE_NODE]++ = FEATURE(chips_to_end[table][chips_to_end]);
}
