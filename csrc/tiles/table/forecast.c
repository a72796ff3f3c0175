#include "tiles/table/forecast.h"

#include <math.h>

#include "tiles/table/heats.h"
#include "tiles/table/playouts.h"
#include "tiles/table/precedence.h"
#include "tiles/table/showdown.h"

enum {
    LEADERS = 3,         /* the moves that get every deal */
    LENDERS = 3,         /* of their spread, to a move that is not played out */
    USEFUL_DEALS = 24,   /* rather than give moves fewer, it plays fewer moves out */
    MODELLED_WORTH = 60, /* in estimate_smooth_deals(); with less, every move is played out */
    /* With fewer deals and more cells than these, margins are too wide to overrule the means. */
    TELLING_DEALS = 96,
    TELLING_CELLS = 6,
    /* A way to the aim is looked for with so many cells empty, and for so long after each move. */
    REACH_CELLS = 12,
    REACH_STEPS = 40000
};

typedef struct {
    const Field *field;
    Heats *heats;
    uint64_t open;  /* the moves that no proof has settled */
    uint64_t blind; /* of those, the ones with no known way to the aim; they rank below the rest */
    uint64_t examined; /* for such a way */
    bool contested;    /* whether a move may pass one with a better mean */
    Chance counted[MAX_CELLS], chances[MAX_CELLS]; /* before and after precedence_pool() */
} Forecast;

static int cells_of(const Field *field) { return count(field->boards->outlook.empty); }

static void settle(Forecast *forecast, int move)
{
    const Heats *heats = forecast->heats;
    const Rules *rules = heats->search->engine->network.rules;
    const Position *board = &forecast->field->boards[move];
    Result result = bounds_result(rules, &heats->wishes, &heats->table, board);
    if (result == OPEN && heats->table.seats == 1 && cells_of(forecast->field) <= REACH_CELLS) {
        int steps = REACH_STEPS;
        Result reach = bounds_reach(rules, &heats->wishes, board, heats->table.target, &steps);
        result = reach == LOST ? LOST : OPEN;
        forecast->blind |= reach == OPEN ? bit(move) : 0;
    }
    forecast->open |= result == OPEN ? bit(move) : 0;
    forecast->counted[move] = (Chance){result == WON ? 1 : result == LOST ? 0 : DOUBT, 0, 0};
}

/* The moves that may leave a board just like a rival's, perhaps turned. Such a board has no spread
 * against that rival, so no other move can stand for it. */
static uint64_t find_copies(const Forecast *forecast)
{
    const double ROUNDING = .02;
    const Heats *heats = forecast->heats;
    double values[MAX_SEATS];
    uint64_t copies = 0;
    for (int seat = 1; seat < heats->table.seats; seat++)
        values[seat] = playouts_mean(heats->search, &heats->table.boards[seat], 1) -
                       heats->table.carried[seat] + heats->table.carried[0];
    FOR_EACH (move, heats->table.seats > 1 ? forecast->open : 0) {
        double value = playouts_mean(heats->search, &forecast->field->boards[move], 1);
        for (int seat = 1; seat < heats->table.seats; seat++)
            copies |= fabs(value - values[seat]) < ROUNDING ? bit(move) : 0;
    }
    return copies;
}

/* So many of `moves`: the leaders, and then ever wider apart. */
static uint64_t sample_of(uint64_t moves, int wanted)
{
    int total = count(moves), place = 0;
    uint64_t chosen = 0;
    for (int taken = 0; taken < min(wanted, total); taken++, place++) {
        int beyond = max(taken + 1 - LEADERS, 0), most = max(wanted - LEADERS, 1);
        place = max(place, taken + max(total - wanted, 0) * beyond * beyond / (most * most));
        chosen |= bit(member_at(moves, (size_t)place));
    }
    return chosen;
}

/* The median of what the moves with the nearest means suggest, as one of them may be untypical. */
static Chance model(const Heats *heats, uint64_t played, int move)
{
    Chance sorted[LENDERS];
    double mean = heats->entrants[move].mean;
    int length = 0;
    for (; played && length < LENDERS; length++) {
        int nearest = first(played), slot = length;
        FOR_EACH (other, played)
            if (fabs(heats->entrants[other].mean - mean) <
                fabs(heats->entrants[nearest].mean - mean))
                nearest = other;
        played &= ~bit(nearest);
        Race race = heats_race(heats, nearest);
        Chance chance = estimate_by_likeness(&race, mean - race.own.mean);
        for (; slot && sorted[slot - 1].value > chance.value; slot--)
            sorted[slot] = sorted[slot - 1];
        sorted[slot] = chance;
    }
    return sorted[length / 2];
}

static bool has_won(const Entrant *entrant)
{
    for (size_t deal = 0; deal < entrant->deals; deal++)
        if (entrant->outcomes[deal].shares.for_aim > 0)
            return true;
    return false;
}

static void look_for_a_way(Forecast *forecast, int move)
{
    const Heats *heats = forecast->heats;
    if (has_won(&heats->entrants[move]))
        forecast->blind &= ~bit(move);
    else if (heats->table.seats > 1 && cells_of(forecast->field) <= REACH_CELLS &&
             !has(forecast->examined, move) && heats_could_win(heats, move, REACH_STEPS) == LOST)
        forecast->blind |= bit(move);
    forecast->examined |= bit(move);
}

static void update(Forecast *forecast)
{
    memcpy(forecast->chances, forecast->counted, sizeof forecast->chances);
    FOR_EACH (move, forecast->open) {
        double *value = &forecast->chances[move].value;
        *value = has(forecast->blind, move) ? DOUBT : fmin(fmax(*value, 2 * DOUBT), 1 - DOUBT);
    }
    precedence_pool(forecast->chances, forecast->open & ~forecast->blind, forecast->contested);
}

/* Plays `chosen` on so many deals, and brings all chances up to date. */
static Status play(Forecast *forecast, uint64_t chosen, size_t deals)
{
    Heats *heats = forecast->heats;
    Status status = heats_play(heats, chosen, deals);
    if (status != STATUS_OK)
        return status;
    uint64_t played = 0;
    FOR_EACH (move, forecast->open)
        played |= heats->entrants[move].deals ? bit(move) : 0;
    /* The best means often keep part of a rival's board, and so spread less than the rest. */
    uint64_t lenders = played;
    for (int skipped = 0; skipped < LEADERS && count(lenders) > LENDERS; skipped++)
        lenders &= lenders - 1;
    FOR_EACH (move, chosen | (forecast->open & ~played)) {
        Race race = heats_race(heats, move);
        forecast->counted[move] =
            race.deals ? estimate_for_aim(&race) : model(heats, lenders, move);
    }
    FOR_EACH (move, forecast->contested ? forecast->open : 0)
        look_for_a_way(forecast, move);
    update(forecast);
    return STATUS_OK;
}

static int highest(const Chance *chances, uint64_t moves)
{
    int best = first(moves);
    FOR_EACH (move, moves)
        best = chances[move].value > chances[best].value ? move : best;
    return best;
}

/* Those of `wanted` get every deal, and then so does any move that comes first. */
static Status play_in_full(Forecast *forecast, uint64_t wanted)
{
    const Heats *heats = forecast->heats;
    for (;; wanted = bit(highest(forecast->chances, forecast->open))) {
        FOR_EACH (move, wanted)
            wanted &= heats->entrants[move].deals < heats->most_deals ? wanted : ~bit(move);
        Status status = wanted ? play(forecast, wanted, heats->most_deals) : STATUS_OK;
        const Entrant *leader = &heats->entrants[highest(forecast->chances, forecast->open)];
        if (status != STATUS_OK || leader->deals == heats->most_deals)
            return status;
    }
}

/* `playouts` are for the moves that do not lead. */
static Status run_heats(Forecast *forecast, uint64_t copies, double playouts)
{
    const Position *board = forecast->field->boards;
    bool can_model = estimate_smooth_deals(cells_of(forecast->field), count(board->outlook.bag)) >=
                     MODELLED_WORTH;
    double each = fmax(playouts / max(count(forecast->open) - LEADERS, 1), USEFUL_DEALS);
    size_t deals = playouts_deals(board, fmin(each, (double)forecast->heats->most_deals));
    int others = can_model ? (int)fmin(playouts / (double)deals, MAX_CELLS) : MAX_CELLS;
    uint64_t sample = sample_of(forecast->open, LEADERS + max(others, LENDERS));
    Status status = play(forecast, sample | copies, deals);

    uint64_t leaders = bit(first(forecast->open));
    while (count(leaders) < min(LEADERS, count(forecast->open)))
        leaders |= bit(highest(forecast->counted, forecast->open & ~leaders));
    return status == STATUS_OK ? play_in_full(forecast, leaders) : status;
}

/* The leaders, if the margins leave the first place open and much depends on it. */
static uint64_t close_calls(const Forecast *forecast)
{
    const Chance *counted = forecast->counted, *best = &counted[highest(counted, forecast->open)];
    double worth_solving = fmin(fmax(best->value / 4, .002), .01);    /* less for a long shot */
    uint64_t close = bit(highest(forecast->chances, forecast->open)); /* perhaps by its mean */
    for (uint64_t rest = forecast->open; rest && count(close) < LEADERS;) {
        int move = highest(counted, rest);
        rest &= ~bit(move);
        double margin =
            sqrt(best->margin * best->margin + counted[move].margin * counted[move].margin);
        bool is_close = counted[move].value + margin > best->value + worth_solving;
        close |= is_close ? bit(move) : 0;
    }
    return count(close) > 1 ? close : 0;
}

static Status solve(Forecast *forecast, uint64_t chosen, size_t cache_bytes)
{
    Position boards[SOLVER_MAX_CELLS];
    Chance exact[SOLVER_MAX_CELLS];
    int length = 0;
    FOR_EACH (move, chosen)
        boards[length++] = forecast->field->boards[move];
    Status status = length ? showdown_chances(forecast->heats->search, cache_bytes,
                                              &forecast->heats->table, boards, length, exact)
                           : STATUS_OK;
    length = 0;
    FOR_EACH (move, status == STATUS_OK ? chosen : 0)
        forecast->counted[move] = exact[length++];
    forecast->open &= ~chosen;
    update(forecast);
    return status;
}

static Status run(Forecast *forecast, const Effort *effort, uint64_t copies, double playouts)
{
    Status status = run_heats(forecast, copies, playouts);
    uint64_t solved = status == STATUS_OK && effort->solves_close ? close_calls(forecast) : 0;
    if (solved)
        status = solve(forecast, solved, effort->cache_bytes);
    /* Last, so that watching the move that leads changes nothing. */
    uint64_t watched = status == STATUS_OK ? forecast->field->watched & forecast->open : 0;
    if (!watched || has(watched, highest(forecast->chances, bit(forecast->field->count) - 1)))
        return status;
    return solved ? solve(forecast, watched, effort->cache_bytes) : play_in_full(forecast, watched);
}

Status forecast_chances(const Search *search, const Effort *effort, const Table *table,
                        const Field *field, Chance *chances)
{
    const double LEADERS_SHARE = .6; /* of the work, with the rivals */
    double playouts = effort->work / playouts_cost(search->engine->network.rules, cells_of(field));
    size_t deals =
        playouts_deals(field->boards, LEADERS_SHARE * playouts / (table->seats - 1 + LEADERS));
    Table after = *table;
    after.boards[0] = field->boards[0];
    Heats *heats = heats_new(search, effort->cache_bytes, &after, deals, effort->depth);
    if (!heats)
        return STATUS_OUT_OF_MEMORY;
    Forecast forecast = {.field = field, .heats = heats};
    /* The deeper search has the gaps between the moves, but the rivals' means are not as deep. */
    double offset = table->seats == 1 || effort->depth <= 2
                        ? 0
                        : playouts_mean(search, field->boards, effort->depth) - field->means[0];
    for (int move = 0; move < field->count; move++) {
        heats->entrants[heats->entrant_count++] =
            (Entrant){.board = field->boards[move], .mean = field->means[move] + offset};
        settle(&forecast, move);
    }
    memcpy(forecast.chances, forecast.counted, sizeof forecast.chances);
    uint64_t copies = find_copies(&forecast);
    forecast.contested =
        copies || forecast.blind || deals >= TELLING_DEALS || cells_of(field) <= TELLING_CELLS;
    Status status = STATUS_OK;
    if (forecast.open && (forecast.contested || !field->order_only))
        status = run(&forecast, effort, copies, (1 - LEADERS_SHARE) * playouts);
    if (status == STATUS_OK)
        memcpy(chances, forecast.chances, (size_t)field->count * sizeof *chances);
    heats_free(heats);
    return status;
}
