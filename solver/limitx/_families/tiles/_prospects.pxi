# The binding of csrc/tiles/search/prospects.h, a part of _core.pyx.

cdef extern from "tiles/search/prospects.h" nogil:
    ctypedef struct FinalBoard:
        pass

    ctypedef struct DealPlan:
        size_t games
        bint complete

    DealPlan prospects_plan(const c.Position *position)
    Status prospects_play(const c.Engine *engine, const uint8_t *board, const c.Position *position,
                          int threads, Control *control, FinalBoard *results)

Prospects = namedtuple("Prospects", "parts lines bonus_tiles complete")


@roomy
def prospects(Engine engine not None, bytes board not None, threads):
    cdef c.Position position = engine.rules.position(board)
    cdef const c.Rules *rules = &engine.rules.rules
    cdef const uint8_t *cells = board
    cdef DealPlan plan = prospects_plan(&position)
    cdef int thread_count = checked_threads(threads)
    cdef Control control
    memory = bytearray(plan.games * sizeof(FinalBoard))
    cdef FinalBoard *results = <FinalBoard *><char *>memory
    raised = watch_signals(&control)
    with nogil:
        status = prospects_play(&engine.engine, cells, &position, thread_count, &control, results)
    check_search(status, raised)
    table = memoryview(memory).cast("h")
    width = len(table) // plan.games
    columns = [table[column::width].tolist() for column in range(width)]
    lines, slots = columns[c.SCORE_PARTS:], columns[c.SCORE_PARTS + <int>c.MAX_LINES:]
    bonus_tiles = {
        tile: slots[rules.bonus_slot[tile]]
        for tile in range(c.MAX_TILES) if c.has(rules.bonus_tiles, tile)
    }
    return Prospects(columns[:c.SCORE_PARTS], lines[:rules.line_count], bonus_tiles, plan.complete)
