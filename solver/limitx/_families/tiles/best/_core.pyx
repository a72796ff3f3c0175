# The binding of csrc/tiles/best; _core.pyi documents it. It checks all that the C code takes on trust.

from libc.stdint cimport uint8_t, uint64_t

from limitx._base.native cimport MAX_THREADS, Control, Status, check_status, watch_signals

include "limitx/_base/stack.pxi"
include "limitx/_families/tiles/_rule_book.pxi"


cdef extern from "tiles/best/annealing.h" nogil:
    ctypedef struct Rules:
        int cell_count
        uint64_t tiles
    ctypedef struct Annealing:
        uint64_t tiles
        int runs, steps, threads
        double seconds
    Status annealing_improve(const Rules *, const Annealing *, Control *, uint8_t *board)


@roomy
def improve(
    bytes book not None, bytes board not None, bytes tiles not None,
    int runs, int steps, int threads, double seconds,
):
    cdef Rules rules
    read_rule_book(&rules, book)
    chosen = sum([1 << tile for tile in set(tiles)])
    if chosen | rules.tiles != rules.tiles or not set(board) <= set(tiles):
        raise ValueError("a tile is unknown, or on the board but not on offer")
    if not len(board) == len(set(board)) == rules.cell_count:
        raise ValueError(f"a board has {rules.cell_count} different tiles")
    if not (runs >= 0 and 0 <= steps <= 1 << 30 and 1 <= threads <= MAX_THREADS and seconds >= 0):
        raise ValueError("the amount of work is out of range")

    cdef Annealing annealing = Annealing(chosen, runs, steps, threads, seconds)
    cdef Control control
    cdef Status status
    result = bytearray(board)
    cdef uint8_t *cells = result
    raised = watch_signals(&control)
    with nogil:
        status = annealing_improve(&rules, &annealing, &control, cells)
    check_status(status, raised)
    return bytes(result)
