# Single turns of a game that Python plays, a part of _core.pyx.

cdef extern from "levelx/network/turn.h" nogil:
    ctypedef struct Random:
        pass
    ctypedef struct OpenTurn "Turn":
        _c.MoveSet moves
        _c.Shares *shares
    Random random_stream(uint64_t seed, uint64_t stream)
    uint64_t random_next(Random *random)
    int dice_throw(Random *random)
    int moves_pick(_c.MoveSet moves, Random *random)
    void turn_open(OpenTurn *turn, const _c.Position *position, _c.MoveSet moves)
    void turn_estimate(OpenTurn *turn, const _c.Network *network)
    int turn_greedy(const OpenTurn *turn, _c.MoveSet moves)
    int turn_best(const OpenTurn *turn, _c.MoveSet moves)


@cython.final
@cython.auto_pickle(False)
cdef class Dice:
    cdef Random dice, choices

    def __cinit__(self, uint64_t seed, uint64_t number):
        self.dice = random_stream(seed, number)
        self.choices = random_stream(random_next(&self.dice), number)

    def throw(self):
        return dice_throw(&self.dice)

    def random_move(self, Board board not None, int roll):
        return moves_pick(board.open_moves() & moves_of_roll(roll), &self.choices)


def greedy_move(Board board not None, int roll):
    cdef OpenTurn turn
    turn_open(&turn, &board.position, board.open_moves() & moves_of_roll(roll))
    return turn_greedy(&turn, turn.moves)


def luck_of_roll(Engine engine not None, Board board not None, int rolled):
    cdef OpenTurn turn
    cdef _c.Shares luck
    cdef int roll, seat, best
    cdef double chance
    moves_of_roll(rolled)
    memset(&luck, 0, sizeof(luck))
    turn_open(&turn, &board.position, board.open_moves())
    turn_estimate(&turn, &engine.network)
    for roll in range(_c.ROLLS):
        best, chance = turn_best(&turn, turn.moves & moves_of_roll(roll)), CHANCES[roll]
        for seat in range(board.position.players):
            luck.of[seat] += turn.shares[best].of[seat] * ((roll == rolled) - chance)
    return board.by_seat(luck)
