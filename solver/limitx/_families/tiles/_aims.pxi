# The binding of csrc/tiles/table, included by _core.pyx.

cdef extern from "tiles/table/aims.h" nogil:
    enum:
        MAX_SEATS, NO_TARGET

    ctypedef struct Table:
        c.Position boards[MAX_SEATS]
        int seats
        short target
        short carried[MAX_SEATS]

    ctypedef struct Chance:
        double value, margin
        size_t deals

    ctypedef struct AimedMove:
        int cell
        Chance chance
        c.Verdict mean

    ctypedef struct AimedRanking:
        AimedMove *moves
        int count

    ctypedef struct Chances:
        Chance chances[MAX_SEATS]
        int depth

    Status aims_rank(const c.Engine *engine, const Table *table, int tile, uint64_t watched,
                     const c.Limits *limits, Control *control, AimedRanking *ranked,
                     uint64_t *nodes)
    Status aims_value(const c.Engine *engine, const Table *table, int pending,
                      const c.Limits *limits, Control *control, Chances *chances, uint64_t *nodes)


cdef extern from "tiles/table/matches.h" nogil:
    ctypedef enum Strategy:
        FOR_SCORE, FOR_WIN, FOR_TARGET, NOISY

    ctypedef struct Contestant:
        const c.Engine *engine
        Strategy strategy
        short target
        c.Limits limits

    ctypedef struct Matches:
        const Table *start
        const Contestant *players
        uint64_t seed, first_number
        size_t games
        const uint8_t *deals
        uint8_t *cells
        int32_t *parts

    Status matches_play(const Matches *matches, int threads, Control *control, uint64_t *nodes)


cdef Table table_of(Rules rules, tuple boards, tuple carried) except *:
    MOST_LEAD = 30_000
    cdef Table table
    if not 1 <= len(boards) <= MAX_SEATS:
        raise ValueError(f"a table has 1 to {MAX_SEATS} boards")
    table.seats = len(boards)
    table.target = NO_TARGET
    for seat in range(table.seats):
        table.boards[seat] = rules.position(<bytes?>boards[seat])
        # Only the gaps count, and so the first board keeps its own points.
        lead = carried[seat] - carried[0] if carried else 0
        if abs(lead) > MOST_LEAD:
            raise ValueError("too many points are carried")
        table.carried[seat] = lead
        table.boards[seat].line_points += table.carried[seat]
    return table


cdef short checked_target(aim, int seats) except 0:
    OUT_OF_ANY_REACH = 2_000
    if aim == "win" and seats > 1:
        return NO_TARGET
    if not (isinstance(aim, int) and aim > 0 and seats == 1):
        raise ValueError("the aim is the win at a table, or some points on one board")
    return min(aim, OUT_OF_ANY_REACH)


cdef check_bags(const Table *table, uint64_t bag, uint64_t other_bag):
    for seat in range(table.seats):
        if table.boards[seat].outlook.bag not in (bag, other_bag):
            raise ValueError("the boards do not hold the same tiles")


cdef tuple counted(Chance chance):
    return chance.value, chance.margin, chance.deals


@roomy
def rank_for(Engine engine not None, tuple boards not None, int tile, aim, limits, watched=(), tuple carried not None=()):
    cdef Table table = table_of(engine.rules, boards, carried)
    cdef const c.Outlook *own = &table.boards[0].outlook
    cdef c.Limits bounds = checked_limits(limits)
    cdef AimedRanking ranked
    cdef AimedMove move
    cdef uint64_t watched_cells = sum([c.bit(cell) for cell in range(64) if cell in watched])
    cdef Control control
    cdef uint64_t nodes = 0
    table.target = checked_target(aim, table.seats)
    if not (own.empty and 0 <= tile < c.MAX_TILES and c.has(own.bag, tile)):
        raise ValueError("the board is full, or the tile is not in the bag")
    check_bags(&table, own.bag, own.bag & ~c.bit(tile))
    raised = watch_signals(&control)
    with nogil:
        status = aims_rank(
            &engine.engine, &table, tile, watched_cells, &bounds, &control, &ranked, &nodes
        )
    check_search(status, raised)
    return [
        (move.cell, move.mean.value, move.mean.depth, counted(move.chance))
        for move in ranked.moves[:ranked.count]
    ], nodes


@roomy
def value_for(Engine engine not None, tuple boards not None, pending, aim, limits, tuple carried not None=()):
    cdef Table table = table_of(engine.rules, boards, carried)
    cdef c.Limits bounds = checked_limits(limits)
    cdef Chances value
    cdef Control control
    cdef uint64_t nodes = 0, bag = table.boards[0].outlook.bag, drawn = 0
    cdef int tile = c.NO_TILE if pending is None else pending
    table.target = checked_target(aim, table.seats)
    if pending is not None:
        if not 0 <= tile < c.MAX_TILES:
            raise ValueError("there is no such tile")
        drawn = c.bit(tile)
    check_bags(&table, bag | drawn, bag & ~drawn)
    for seat in range(table.seats):
        if table.boards[seat].outlook.bag & drawn and not table.boards[seat].outlook.empty:
            raise ValueError("the board is full")
    raised = watch_signals(&control)
    with nogil:
        status = aims_value(&engine.engine, &table, tile, &bounds, &control, &value, &nodes)
    check_search(status, raised)
    return [counted(value.chances[seat]) for seat in range(table.seats)], value.depth, nodes


cdef Contestant contestant_of(Engine engine, strategy, limits, int seats) except *:
    cdef Contestant contestant
    contestant.engine = &engine.engine
    contestant.limits = checked_limits(limits)
    if strategy in ("score", "noisy"):
        contestant.strategy = NOISY if strategy == "noisy" else FOR_SCORE
        contestant.target = NO_TARGET
    else:
        contestant.strategy = FOR_WIN if strategy == "win" else FOR_TARGET
        contestant.target = checked_target(strategy, seats if strategy == "win" else 1)
    return contestant


@roomy
def play_table(tuple players not None, tuple boards not None, bytes deals not None,
               uint64_t seed, uint64_t first_number, threads, tuple carried not None=()):
    if not 1 <= len(players) == len(boards) or not all([type(player) is tuple for player in players]):
        raise ValueError("each board needs a player, as a tuple")
    engines = [player[0] for player in players]
    if not all([isinstance(engine, Engine) for engine in engines]):
        raise ValueError("each player needs an engine")
    cdef Rules rules = (<Engine>engines[0]).rules
    if any([(<Engine>engine).rules.cells != rules.cells for engine in engines]):
        raise ValueError("the engines are for different games")
    cdef Table table = table_of(rules, boards, carried)
    cdef Contestant contestants[MAX_SEATS]
    cdef Control control
    cdef uint64_t nodes = 0
    cdef int thread_count = checked_threads(threads)
    check_bags(&table, table.boards[0].outlook.bag, table.boards[0].outlook.bag)
    cdef size_t games = count_deals(&table.boards[0], deals)
    for seat, (engine, strategy, limits) in enumerate(players):
        contestants[seat] = contestant_of(engine, strategy, limits, table.seats)
    cells = bytearray(len(deals) * table.seats)
    parts = bytearray(games * table.seats * c.SCORE_PARTS * sizeof(int32_t))
    cdef Matches matches = Matches(
        &table, &contestants[0], seed, first_number, games, deals, <uint8_t *>cells,
        <int32_t *><char *>parts,
    )
    raised = watch_signals(&control)
    with nogil:
        status = matches_play(&matches, thread_count, &control, &nodes)
    check_search(status, raised)
    return Played(bytes(cells), bytes(parts), b"", nodes)
