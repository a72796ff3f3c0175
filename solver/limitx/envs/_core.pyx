# The binding of csrc/tiles/envs; _core.pyi documents it. It checks all that the C code takes on trust.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

include "limitx/_families/tiles/_rule_book.pxi"


cdef extern from "tiles/envs/boards.h" nogil:
    enum:
        DIRECTIONS, MAX_TILES
    ctypedef struct Rules:
        int cell_count
        uint64_t tiles
    ctypedef struct Position:
        pass
    ctypedef struct CBoards "Boards":
        const Rules *rules
        size_t count
        int turn
        const uint8_t *deals
        Position *positions
        uint8_t *stripes
        uint8_t *empty
    void boards_begin(CBoards *boards)
    void boards_step(CBoards *boards, const int64_t *wanted, uint8_t *cells, double *rewards)


@cython.final
@cython.auto_pickle(False)
cdef class Boards:
    cdef Rules rules
    cdef CBoards boards
    cdef bytes deals
    cdef bytearray positions, stripe_memory, empty_memory

    def __cinit__(self, bytes book not None, bytes deals not None):
        read_rule_book(&self.rules, book)
        cdef size_t cells = self.rules.cell_count, count = len(deals) // cells, board
        cdef const uint8_t *tiles = deals
        cdef uint64_t bag
        cdef uint8_t tile
        if not count or len(deals) % cells:
            raise ValueError("each deal needs one tile for each cell")
        for board in range(count):
            bag = self.rules.tiles
            for tile in tiles[board * cells:(board + 1) * cells]:
                if tile >= MAX_TILES or not bag >> tile & 1:
                    raise ValueError("a deal holds a tile that is not in the bag")
                bag ^= <uint64_t>1 << tile
        self.deals = deals
        self.positions = bytearray(count * sizeof(Position))
        self.stripe_memory = bytearray(count * (cells + 1) * DIRECTIONS)
        self.empty_memory = bytearray(count * cells)
        self.boards = CBoards(
            &self.rules, count, 0, tiles, <Position *><char *>self.positions,
            <uint8_t *>self.stripe_memory, <uint8_t *>self.empty_memory,
        )
        boards_begin(&self.boards)

    def stripes(self):
        return bytearray(self.stripe_memory)

    def empty(self):
        return bytearray(self.empty_memory)

    @cython.boundscheck(False)
    def step(self, const int64_t[::1] wanted not None):
        cdef size_t count = self.boards.count, board
        if self.boards.turn == self.rules.cell_count:
            raise ValueError("the boards are full")
        if <size_t>len(wanted) != count:
            raise ValueError("each board needs a cell")
        for board in range(count):
            if not 0 <= wanted[board] < self.rules.cell_count:
                raise ValueError("there is no such cell")
        cells, rewards = bytearray(count), bytearray(count * sizeof(double))
        boards_step(&self.boards, &wanted[0], <uint8_t *>cells, <double *><char *>rewards)
        return cells, rewards
