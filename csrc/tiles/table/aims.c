#include "tiles/table/aims.h"

#include "tiles/rules/play.h"
#include "tiles/table/playouts.h"
#include "tiles/table/showdown.h"
#include "tiles/table/standings.h"

/* In the units of playouts_cost(). Depth 3 does the default work, and each depth multiplies it. */
static const double DEPTH_ONE_WORK = 4e4, DEFAULT_WORK = 7e5, WORK_PER_DEPTH = 4;
/* By the last depth, every move has as many deals as are of use. */
enum { DEFAULT_DEPTH = 3, LAST_USEFUL_DEPTH = 9 };

/* The chance of each different move for a tile, or of each seat before the draw. */
typedef struct {
    Table table;          /* the rivals have placed the tile */
    int tile;             /* or NO_TILE */
    Field field;          /* without a tile, the player's board alone */
    int cells[MAX_CELLS]; /* of the field's moves */
    Chance chances[MAX_CELLS];
    int depth; /* out: of the last estimate */
} Question;

static const Rules *rules_of(const Search *search) { return search->engine->network.rules; }

/* Whether the limits go straight to the exact search, as a depth does that reaches the end. */
static bool solves(const Engine *engine, int cells, bool placing, const Limits *limits)
{
    Reach reach = engine->reach;
    return limits->exact || cells + placing <= limits->depth + 1 ||
           cells <= (limits->timed        ? HORIZON_CELLS
                     : limits->depth == 1 ? reach.aimed_depth_one_cells
                                          : reach.aimed_default_cells);
}

static Status solve(const Search *search, Question *question, const Limits *limits)
{
    const Table *table = &question->table;
    if (question->tile == NO_TILE && table->seats > 1)
        return standings_solve(search, limits->cache_bytes, table, question->chances);
    return showdown_chances(search, limits->cache_bytes, table, question->field.boards,
                            question->field.count, question->chances);
}

static Status estimate(const Search *search, Question *question, const Limits *limits, int depth)
{
    int cells = count(question->field.boards->outlook.empty);
    Effort effort = {
        depth == 1 ? DEPTH_ONE_WORK : DEFAULT_WORK / WORK_PER_DEPTH, depth, limits->cache_bytes,
        depth >= DEFAULT_DEPTH && !limits->timed && cells <= search->engine->reach.aimed_max_cells};
    for (int reached = DEFAULT_DEPTH; reached <= min(depth, LAST_USEFUL_DEPTH); reached++)
        effort.work *= WORK_PER_DEPTH;
    const Table *table = &question->table;
    if (question->tile == NO_TILE)
        question->field.means[0] = playouts_mean(search, table->boards, depth);
    Status status =
        question->tile == NO_TILE && table->seats > 1
            ? standings_count(search, &effort, table, question->chances)
            : forecast_chances(search, &effort, table, &question->field, question->chances);
    question->depth = status == STATUS_OK ? depth : question->depth;
    return status;
}

/* Keeps the last of ever larger searches that ends before the deadline. */
static Status answer_in_time(const Search *search, Question *question, const Limits *limits,
                             Control *deadline)
{
    Reach reach = search->engine->reach;
    int cells = count(question->field.boards->outlook.empty);
    int last_depth = cells <= reach.aimed_default_cells ? 1
                     : cells <= reach.aimed_max_cells   ? DEFAULT_DEPTH
                                                        : LAST_USEFUL_DEPTH;
    Status status = estimate(search, question, limits, 1); /* there must be an answer */
    if (status != STATUS_OK)
        return status;
    Search timed = *search;
    timed.control = deadline;
    while (status == STATUS_OK && question->depth < last_depth)
        status = estimate(&timed, question, limits, question->depth + 1);
    if (status == STATUS_OK && cells <= reach.aimed_max_cells)
        status = solve(&timed, question, limits);
    return status == STATUS_INTERRUPTED ? STATUS_OK : status;
}

static Limits exactly(const Limits *limits)
{
    return (Limits){.exact = true, .threads = limits->threads, .cache_bytes = limits->cache_bytes};
}

/* Each board from `seat` on whose bag holds `tile` places it for its mean. So that equal boards
 * stay equal, one that is like the player's does as `own_means` says, if that is given. */
static Status catch_up(const Search *search, Table *table, int seat, int tile,
                       const Ranking *own_means, const Limits *limits)
{
    const Rules *rules = rules_of(search);
    for (Position *board = table->boards + seat; board < table->boards + table->seats; board++) {
        if (tile == NO_TILE || !has(board->outlook.bag, tile))
            continue;
        Limits quick = exactly(limits);
        if (count(board->outlook.empty) > search->engine->reach.aimed_max_cells + 1) {
            quick.exact = false;
            quick.depth = limits->depth == 1 || limits->timed ? 1 : 2;
        }
        Ranking ranking;
        uint64_t nodes = 0;
        if (own_means && !quick.exact &&
            !memcmp(&board->outlook, &table->boards->outlook, sizeof(Outlook))) {
            ranking = *own_means;
        } else {
            Status status =
                search_rank(search->engine, board, tile, &quick, search->control, &ranking, &nodes);
            if (status != STATUS_OK)
                return status;
        }
        *search->nodes += nodes;
        position_play(rules, board, tile, ranking.moves[0].cell, board);
    }
    return STATUS_OK;
}

/* The cell among ranking_cells() that is as good as `cell`. */
static int searched_cell(const Rules *rules, const Outlook *outlook, int cell)
{
    CellSet spare = outlook->empty & ~outlook_active_cells(rules, outlook);
    return has(spare, cell)                                    ? first(spare)
           : has(ranking_mirrored_cells(rules, outlook), cell) ? rules->cell_opposite[cell]
                                                               : cell;
}

/* Its place in the field, where it is entered if no cell as good has been. */
static int enter(const Rules *rules, Question *question, const Move *move)
{
    const Position *board = question->table.boards;
    Field *field = &question->field;
    int cell = searched_cell(rules, &board->outlook, move->cell);
    for (int place = 0; place < field->count; place++)
        if (question->cells[place] == cell)
            return place;
    question->cells[field->count] = cell;
    field->means[field->count] = move->verdict.value;
    position_play(rules, board, question->tile, cell, &field->boards[field->count]);
    return field->count++;
}

static Status answer(const Search *search, Question *question, const Limits *limits, bool solved,
                     Control *deadline)
{
    Status status = solved          ? solve(search, question, limits)
                    : limits->timed ? answer_in_time(search, question, limits, deadline)
                                    : estimate(search, question, limits,
                                               limits->depth ? limits->depth : DEFAULT_DEPTH);
    return control_interrupted(search->control) ? STATUS_INTERRUPTED : status;
}

static Status rank(const Engine *engine, Question *question, CellSet watched, const Limits *limits,
                   Control *control, AimedRanking *ranked, uint64_t *nodes)
{
    const double SHARE_OF_TIME_FOR_MEANS = 1. / 3;
    const Rules *rules = engine->network.rules;
    int cells = count(question->table.boards->outlook.empty) - 1;
    bool solved = solves(engine, cells, true, limits);
    if (solved && cells > engine->reach.aimed_max_cells)
        return STATUS_OUT_OF_REACH;
    Control deadline;
    control_init_timed(&deadline, control, limits->seconds);
    Limits for_means = solved ? exactly(limits) : *limits;
    for_means.seconds *= SHARE_OF_TIME_FOR_MEANS;
    Ranking means;
    Status status = search_rank(engine, question->table.boards, question->tile, &for_means, control,
                                &means, nodes);
    if (status != STATUS_OK)
        return status;
    for (const Move *move = means.moves; move < means.moves + means.count; move++) {
        int place = enter(rules, question, move);
        question->field.watched |= has(watched, move->cell) ? bit(place) : 0;
    }
    _Atomic uint64_t counted = 0;
    Search search = {
        .engine = engine, .control = control, .threads = limits->threads, .nodes = &counted};
    status = catch_up(&search, &question->table, 1, question->tile, &means, limits);
    if (status == STATUS_OK)
        status = answer(&search, question, limits, solved, &deadline);
    *nodes += counted;
    for (ranked->count = 0; status == STATUS_OK && ranked->count < means.count; ranked->count++) {
        const Move *mean = &means.moves[ranked->count];
        AimedMove move = {mean->cell, question->chances[enter(rules, question, mean)],
                          mean->verdict};
        AimedMove *slot = ranked->moves + ranked->count;
        for (; slot > ranked->moves && move.chance.value > slot[-1].chance.value; slot--)
            *slot = slot[-1];
        *slot = move;
    }
    return status;
}

Status aims_rank(const Engine *engine, const Table *table, int tile, CellSet watched,
                 const Limits *limits, Control *control, AimedRanking *ranked, uint64_t *nodes)
{
    Question question = {.table = *table, .tile = tile};
    return rank(engine, &question, watched, limits, control, ranked, nodes);
}

Status aims_choose(const Engine *engine, const Table *table, int tile, const Limits *limits,
                   Control *control, int *cell, uint64_t *nodes)
{
    AimedRanking ranked;
    Question question = {.table = *table, .tile = tile, .field.order_only = true};
    Status status = rank(engine, &question, 0, limits, control, &ranked, nodes);
    if (status == STATUS_OK)
        *cell = ranked.moves[0].cell;
    return status;
}

Status aims_value(const Engine *engine, const Table *table, int pending, const Limits *limits,
                  Control *control, Chances *value, uint64_t *nodes)
{
    const Outlook *outlook = &table->boards->outlook;
    int cells = count(outlook->empty) - (pending != NO_TILE && has(outlook->bag, pending));
    bool solved = solves(engine, cells, false, limits);
    if (solved && cells > engine->reach.aimed_max_cells)
        return STATUS_OUT_OF_REACH;
    Control deadline;
    control_init_timed(&deadline, control, limits->seconds);
    _Atomic uint64_t counted = 0;
    Search search = {
        .engine = engine, .control = control, .threads = limits->threads, .nodes = &counted};
    Question question = {.table = *table, .tile = NO_TILE, .field.count = 1};
    Status status = catch_up(&search, &question.table, 0, pending, NULL, limits);
    question.field.boards[0] = question.table.boards[0];
    if (status == STATUS_OK)
        status = answer(&search, &question, limits, solved, &deadline);
    *nodes += counted;
    memcpy(value->chances, question.chances, sizeof value->chances);
    value->depth = cells;
    for (int seat = 0; seat < table->seats; seat++)
        value->depth = question.chances[seat].margin ? question.depth : value->depth;
    return status;
}
