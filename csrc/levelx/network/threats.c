#include "levelx/network/threats.h"

#include <string.h>

enum {
    MOVE_BYTES = (MOVES + 7) / 8,
    ROLL_BYTES = sizeof(RollSet),
    TOP_CHIP = LOWEST_ROW + ROWS - 1
};

/* Adam moves all weights at one pace, so large inputs are learnt sooner. */
static const float CERTAIN = 8;

static const MoveSet ALL_MOVES = ((MoveSet)1 << MOVES) - 1;

/* A number below 128 for each move, eight to a word, so that one addition serves eight moves. */
typedef struct {
    uint64_t words[MOVE_BYTES];
} Points;

static struct {
    MoveSet with_groups[ROWS][MAX_FIELDS + MAX_STACK]; /* at least that many for the row */
    Points points[ROWS][MAX_FIELDS + 1][DICE + 1]; /* by groups to the first chip, and by stack */
    RollSet rolls[MOVE_BYTES][256];                /* for each byte of a MoveSet */
    uint8_t throws[ROLL_BYTES][256];               /* for each byte of a RollSet */
} tables;

typedef struct {
    Points points;
    MoveSet tile, ending;
} Reach;

static void add_points(Points *points, MoveSet moves, int worth)
{
    FOR_EACH_MOVE (move, moves)
        points->words[move / 8] += (uint64_t)worth << 8 * (move % 8);
}

static void build_tables(void)
{
    for (int move = 0; move < MOVES; move++) {
        const Move *steps = &dice_tables.moves[move];
        int groups[ROWS] = {0};
        for (int i = 0; i < steps->groups; i++)
            tables.with_groups[steps->rows[i]][++groups[steps->rows[i]]] |= move_bit(move);
        for (int byte = 0; byte < 256; byte++)
            for (int word = 0; word < 2 && byte >> move % 8 & 1; word++)
                tables.rolls[move / 8][byte].words[word] |= steps->rolls.words[word];
    }
    for (int roll = 0; roll < ROLLS; roll++)
        for (int byte = 0; byte < 256; byte++)
            if (byte >> roll % 8 & 1)
                tables.throws[roll / 8][byte] += (uint8_t)dice_tables.rolls[roll].throws;
    for (int row = 0; row < ROWS; row++)
        for (int first = 1; first <= MAX_FIELDS; first++)
            for (int stack = 1; stack <= DICE; stack++)
                for (int chip = 0; chip < stack; chip++)
                    add_points(&tables.points[row][first][stack],
                               tables.with_groups[row][first + chip], LOWEST_ROW + row);
}

void threats_init(void)
{
    if (!tables.throws[0][1])
        build_tables();
}

/* That the roll allows one of these moves. */
static float chance_of(MoveSet moves)
{
    if (!moves || moves & move_bit(PASS))
        return moves ? CERTAIN : 0;
    RollSet rolls = {{0}};
    for (int i = 0; i < MOVE_BYTES; i++)
        for (int word = 0; word < 2; word++)
            rolls.words[word] |= tables.rolls[i][moves >> 8 * i & 255].words[word];
    int throws = 0;
    for (int i = 0; i < ROLL_BYTES; i++)
        throws += tables.throws[i][rolls.words[i / 8] >> 8 * (i % 8) & 255];
    return (float)throws * (CERTAIN / THROWS);
}

static MoveSet moves_worth(const Points *points, int least)
{
    const uint64_t LOW_BITS = 0x0101010101010101, GATHER = 0x0102040810204080;
    if (least <= 0 || least > 127)
        return least <= 0 ? ALL_MOVES : 0;
    MoveSet moves = 0;
    for (int i = 0; i < MOVE_BYTES; i++) {
        uint64_t reached = (points->words[i] + (uint64_t)(128 - least) * LOW_BITS) >> 7 & LOW_BITS;
        moves |= reached * GATHER >> 56 << 8 * i;
    }
    return moves;
}

/* A group for a closed row counts as one that does nothing, since its dice could be left unused.
 * A second bonus tile in one turn is left out. */
static Reach reach_of(const Position *position, const Seat *seat)
{
    Reach reach = {.tile = position->tiles_taken < BONUS_TILES ? ALL_MOVES : 0};
    MoveSet closing[CLOSED_ROWS_TO_END + 1] = {ALL_MOVES}; /* leave at least so many rows closed */
    for (int row = 0; row < ROWS; row++) {
        int stack = position->stacks[row], to_x = ROW_FIELDS[row] - seat->fields[row];
        int first = to_x ? to_x : 1;
        const Points *points = &tables.points[row][first][stack < DICE ? stack : DICE];
        for (int i = 0; i < MOVE_BYTES; i++)
            reach.points.words[i] += points->words[i];
        if (seat->chips[row] == seat->sets)
            reach.tile &= stack ? tables.with_groups[row][first] : 0;
        MoveSet closes = stack ? tables.with_groups[row][first + stack - 1] : ALL_MOVES;
        for (int rows = CLOSED_ROWS_TO_END; rows > 0; rows--)
            closing[rows] |= closing[rows - 1] & closes;
    }
    if (reach.tile)
        add_points(&reach.points, reach.tile, BONUS_POINTS[position->tiles_taken]);
    reach.ending = position_in_last_round(position) ? ALL_MOVES : closing[CLOSED_ROWS_TO_END];
    if (position->tiles_taken == BONUS_TILES - 1)
        reach.ending |= reach.tile;
    return reach;
}

static void measure_seat(const Position *position, int index, float *threats)
{
    const Seat *seat = &position->seats[index];
    int best_other = 0;
    for (int other = 0; other < position->players; other++)
        if (other != index && position->seats[other].score > best_other)
            best_other = position->seats[other].score;
    int behind = best_other - seat->score;
    Reach reach = reach_of(position, seat);
    MoveSet ahead = moves_worth(&reach.points, behind + 1);
    threats[THREAT_TILE] = chance_of(reach.tile);
    threats[THREAT_AHEAD] = chance_of(ahead);
    threats[THREAT_CHIP] = chance_of(moves_worth(&reach.points, 1));
    if (!reach.ending)
        return;
    threats[THREAT_END] = chance_of(reach.ending);
    threats[THREAT_END_LEVEL] = chance_of(reach.ending & moves_worth(&reach.points, behind));
    for (int chips = 0; chips <= THREAT_END_FAR_AHEAD - THREAT_END_AHEAD; chips++)
        threats[THREAT_END_AHEAD + chips] =
            chance_of(reach.ending & moves_worth(&reach.points, behind + 1 + chips * TOP_CHIP));
}

void threats_measure(const Position *position, float *threats)
{
    memset(threats, 0, THREATS * sizeof *threats);
    int turns = position->players - (position_in_last_round(position) ? position->to_move : 0);
    for (int place = 0, seat = position->to_move; place < turns; place++) {
        measure_seat(position, seat, threats + place * THREATS_PER_SEAT);
        seat = seat + 1 < position->players ? seat + 1 : 0;
    }
}
