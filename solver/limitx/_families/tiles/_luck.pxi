# The luck of a draw in a game that Python plays, a part of _core.pyx.

cdef extern from "tiles/search/deepening.h" nogil:
    ctypedef struct Lookahead:
        pass
    ctypedef struct MoveScores:
        pass
    ctypedef struct Cache:
        pass
    const Cache NO_CACHE
    void lookahead_init(Lookahead *, const c.Engine *, const Cache *, Control *)
    void lookahead_score_moves(Lookahead *, const c.Position *, MoveScores *)
    double lookahead_best(Lookahead *, const c.Position *, const MoveScores *, int tile, int depth)


@roomy
def values_by_draw(Engine engine not None, bytes board not None):
    cdef c.Position position = engine.rules.position(board)
    cdef Lookahead lookahead
    cdef MoveScores scores
    cdef Control control
    if not position.outlook.empty:
        raise ValueError("the board is full")
    raised = watch_signals(&control)
    lookahead_init(&lookahead, &engine.engine, &NO_CACHE, &control)
    lookahead_score_moves(&lookahead, &position, &scores)
    values = {
        tile: lookahead_best(&lookahead, &position, &scores, tile, 1)
        for tile in range(c.MAX_TILES) if c.has(position.outlook.bag, tile)
    }
    if raised:
        raise raised.pop()
    return values
