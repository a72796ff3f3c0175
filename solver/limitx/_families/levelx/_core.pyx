"""The binding of Level X's C core; _core.pyi describes it."""

from collections import namedtuple

cimport cython
from libc.stdint cimport uint8_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy, memmove, memset

from limitx._families.levelx cimport _c
from limitx._base.native cimport (
    MAX_THREADS, STATUS_OUT_OF_REACH, Control, Status, check_status, find_kernel, kernel_names,
    watch_signals,
)

include "limitx/_base/stack.pxi"

_c.dice_init()
_c.threats_init()

LAYOUT = _c.LAYOUT
PAIR_BYTES = _c.TWINS * sizeof(_c.Sample)
WHOLE_WIN = _c.WHOLE_WIN
MIN_PLAYERS = _c.MIN_SEATS
MAX_PLAYERS = _c.MAX_SEATS
ROWS = tuple(range(_c.LOWEST_ROW, _c.LOWEST_ROW + _c.ROWS))
FIELDS = tuple([_c.ROW_FIELDS[i] for i in range(_c.ROWS)])
BONUSES = tuple([_c.BONUS_POINTS[i] for i in range(_c.BONUS_TILES)])
ROLLS = tuple([tuple(_c.dice_tables.rolls[i].dice[:_c.DICE]) for i in range(_c.ROLLS)])
CHANCES = tuple([_c.dice_tables.rolls[i].throws / <double>_c.THROWS for i in range(_c.ROLLS)])
MOVES = tuple([
    tuple([ROWS[j] for j in _c.dice_tables.moves[i].rows[:_c.dice_tables.moves[i].groups]])
    for i in range(_c.MOVES)
])

cdef dict FAULTS = {
    _c.FAULT_PLAYERS: "players",
    _c.FAULT_TO_MOVE: "to move",
    _c.FAULT_PAST_X: "past X",
    _c.FAULT_SHARED_X: "shared X",
    _c.FAULT_TOO_MANY_CHIPS: "too many chips",
    _c.FAULT_PIECE_IN_CLOSED_ROW: "closed row",
    _c.FAULT_TILE_HELD_TWICE: "tile held twice",
    _c.FAULT_TILE_OUT_OF_ORDER: "tile out of order",
    _c.FAULT_TILE_UNEARNED: "tile unearned",
    _c.FAULT_TILE_NOT_TAKEN: "tile not taken",
}
cdef dict STRATEGIES = {
    "engine": _c.PLAYER_ENGINE, "greedy": _c.PLAYER_GREEDY, "random": _c.PLAYER_RANDOM,
}

Seat = namedtuple("Seat", "fields chips bonuses", module=__name__)
Played = namedtuple("Played", "shares points luck turns nodes", module=__name__)
Prospects = namedtuple("Prospects", "shares scores best_rivals turns chips bonuses", module=__name__)


class ImpossiblePosition(ValueError):
    pass


class OutOfReach(ValueError):
    pass


cdef int require(bint condition, str message) except -1:
    if not condition:
        raise ValueError(message)
    return 0


cdef _c.MoveSet moves_of_roll(int roll) except 0:
    require(0 <= roll < _c.ROLLS, "there is no such roll")
    return _c.dice_tables.rolls[roll].moves


cdef bint holds(_c.MoveSet moves, int move) noexcept:
    return 0 <= move < _c.MOVES and (moves & _c.move_bit(move)) != 0


def kernels():
    return kernel_names()


def full_stacks(int players):
    return tuple([_c.rules_full_stack(players, row) for row in range(_c.ROWS)])


def grouping(int roll, int move):
    if not holds(moves_of_roll(roll), move):
        return None
    cdef const _c.Grouping *found = &_c.dice_tables.groupings[roll][move]
    return tuple(found.faces[:_c.DICE]), tuple(found.groups[:_c.DICE])


@cython.final
@cython.auto_pickle(False)
cdef class Board:
    cdef _c.Position position

    def __cinit__(self, seats, int to_move):
        if seats is None:  # `play` fills it in; until then it is a valid board all the same
            self.position.players = _c.MIN_SEATS
            return
        seats = list(seats)
        require(_c.MIN_SEATS <= len(seats) <= _c.MAX_SEATS, "wrong number of players")
        require(0 <= to_move < len(seats), "there is no such seat")
        self.position.players, self.position.to_move = len(seats), to_move
        for index, (fields, chips, bonuses) in enumerate(seats):
            require(len(fields) == len(chips) == _c.ROWS, "wrong number of rows")
            for row in range(_c.ROWS):
                self.position.seats[index].fields[row] = min(fields[row], 255)
                self.position.seats[index].chips[row] = min(chips[row], 255)
            for tile in map(BONUSES.index, bonuses):
                if self.position.seats[index].tiles >> tile & 1:
                    raise ImpossiblePosition(FAULTS[_c.FAULT_TILE_HELD_TWICE], index, tile)
                self.position.seats[index].tiles |= 1 << tile
        cdef _c.Fault fault = _c.position_complete(&self.position)
        if fault.kind != _c.FAULT_NONE:
            raise ImpossiblePosition(FAULTS[fault.kind], fault.seat, fault.item)

    @property
    def seats(self):
        return tuple([
            Seat(
                tuple(self.position.seats[seat].fields[:_c.ROWS]),
                tuple(self.position.seats[seat].chips[:_c.ROWS]),
                tuple([
                    BONUSES[tile] for tile in range(_c.BONUS_TILES)
                    if self.position.seats[seat].tiles >> tile & 1
                ]),
            )
            for seat in range(self.position.players)
        ])

    @property
    def to_move(self):
        return self.position.to_move

    @property
    def stacks(self):
        return tuple(self.position.stacks[:_c.ROWS])

    @property
    def bonuses_left(self):
        return BONUSES[self.position.tiles_taken:]

    @property
    def scores(self):
        return tuple([self.position.seats[seat].score for seat in range(self.position.players)])

    @property
    def last_round(self):
        return _c.position_in_last_round(&self.position)

    @property
    def finished(self):
        return _c.position_finished(&self.position)

    @property
    def standing(self):
        return self.by_seat(_c.position_standing(&self.position))

    @property
    def threats(self):
        cdef float measured[_c.THREATS]
        _c.threats_measure(&self.position, measured)
        return measured

    def moves(self, int roll):
        cdef _c.MoveSet moves = self.open_moves() & moves_of_roll(roll)
        return [move for move in range(_c.MOVES) if holds(moves, move)]

    def play(self, int roll, int move):
        require(holds(self.open_moves() & moves_of_roll(roll), move), "the move is not legal")
        cdef Board after = Board.__new__(Board, None, 0)
        after.position = self.position
        _c.position_play(&after.position, move)
        return after

    def __eq__(self, other):
        return isinstance(other, Board) and (
            memcmp(&self.position, &(<Board>other).position, sizeof(_c.Position)) == 0
        )

    def __hash__(self):
        return hash((<char *>&self.position)[:sizeof(_c.Position)])

    cdef _c.MoveSet open_moves(self) except 0:
        require(not _c.position_finished(&self.position), "the game is over")
        return _c.position_moves(&self.position)

    cdef tuple by_seat(self, _c.Shares shares):
        return tuple([shares.of[seat] for seat in range(self.position.players)])


cdef int read_threads(int threads) except -1:
    require(1 <= threads <= MAX_THREADS, "wrong number of threads")
    return threads


cdef _c.Limits read_limits(limits) except *:
    depth, seconds, exact, threads, cache_bytes, _network = limits
    cdef _c.Limits read
    read.depth, read.exact, read.cache_bytes = depth, bool(exact), cache_bytes
    read.seconds = -1 if seconds is None else seconds
    read.threads = read_threads(threads)
    require(0 <= read.depth <= _c.MAX_DEPTH, "the depth is out of range")
    require(seconds is None or read.seconds >= 0, "the time is out of range")
    return read


cdef check_search(Status status, list raised):
    check_status(status, raised)
    if status == STATUS_OUT_OF_REACH:
        raise OutOfReach("an exact result is out of reach")


cdef _c.Network lay_out(int width, str kernel, bint gated=True) except *:
    require(
        0 < width <= _c.MAX_WIDTH and width % _c.WIDTH_STEP == 0,
        f"width must be a multiple of {_c.WIDTH_STEP} from {_c.WIDTH_STEP} to {_c.MAX_WIDTH}",
    )
    return _c.network_layout(find_kernel(kernel), width, gated)


def late_feature_weights(int width):
    return range(_c.EARLY_FEATURE_COUNT * width, _c.FEATURE_COUNT * width)


def threat_weights(int width):
    end = lay_out(width, "portable").layers[0].matrix
    return range(end - _c.THREATS * width, end)


def random_weights(int width, uint64_t seed):
    cdef _c.Network network = lay_out(width, "portable")
    weights = bytearray(network.weight_count * sizeof(float))
    _c.weights_randomise(&network, seed, <float *><char *>weights)
    return weights


cdef enum:
    CACHE_LINE = 64
    MAX_GAMES_AT_ONCE = 1 << 24


@cython.final
@cython.auto_pickle(False)
cdef class Engine:
    cdef _c.Network network
    cdef bytearray memory

    def __cinit__(self, int width, const uint8_t[::1] weights not None,
                  str kernel not None, bint gated=True):
        self.network = lay_out(width, kernel, gated)
        cdef size_t count = self.network.weight_count, i
        require(<size_t>len(weights) == count * sizeof(float), "wrong number of weights")
        self.memory = bytearray(len(weights) + CACHE_LINE)
        cdef char *start = self.memory
        cdef float *aligned = <float *>(start + (CACHE_LINE - <uintptr_t>start % CACHE_LINE))
        memcpy(aligned, &weights[0], count * sizeof(float))
        cdef int faults = 0
        for i in range(count):
            faults += aligned[i] * 0 != 0  # as isfinite() would, but this loop vectorises
        require(faults == 0, "a weight is not a finite number")
        self.network.weights = aligned

    @roomy
    def rank(self, Board board not None, int roll, limits):
        cdef _c.MoveSet moves = board.open_moves() & moves_of_roll(roll)
        cdef _c.Limits read = read_limits(limits)
        cdef _c.Searched result
        cdef Control control
        cdef uint8_t order[_c.MOVES]
        cdef double values[_c.MOVES]
        raised = watch_signals(&control)
        with nogil:
            status = _c.search_moves(&self.network, &board.position, moves, read, &control, &result)
        check_search(status, raised)
        ranked = [
            (order[i], values[i], result.depths[order[i]], holds(result.turn.exact, order[i]))
            for i in range(_c.turn_rank(&result.turn, order, values))
        ]
        return ranked, result.nodes

    @roomy
    def value(self, Board board not None, limits):
        if board.finished:
            return board.standing, 0, True, 0
        cdef _c.Limits read = read_limits(limits)
        cdef _c.Searched result
        cdef _c.Shares shares
        cdef Control control
        raised = watch_signals(&control)
        with nogil:
            status = _c.search_before_roll(
                &self.network, &board.position, read, &control, &result, &shares
            )
        check_search(status, raised)
        exact = result.turn.exact == result.turn.moves
        return board.by_seat(shares), result.depths[_c.PASS], exact, result.nodes

    @roomy
    def play(self, Board start not None, players, uint64_t seed, uint64_t first, size_t games,
             int threads, bint luck, bint rotate):
        cdef _c.Series series
        memset(&series, 0, sizeof(series))
        series.start, series.seed, series.rotate = start.position, seed, rotate
        series.judge = &self.network if luck else NULL
        players = [tuple(player) for player in players]  # keeps their engines alive
        require(len(players) == start.position.players, "each seat needs one player")
        require(games <= MAX_GAMES_AT_ONCE, "too many games for one call")
        read_threads(threads)
        for index, (strategy, limits, engine) in enumerate(players):
            require(strategy in STRATEGIES, "there is no such strategy")
            require(isinstance(engine, Engine), "each player needs an engine")
            series.players[index].kind = STRATEGIES[strategy]
            series.players[index].network = &(<Engine>engine).network
            series.players[index].limits = read_limits(limits)
            # Threads take whole games, unless there are too few of those to go round.
            series.players[index].limits.threads = max(1, threads // max(1, <int>games))

        cdef Control control
        cdef Status status
        cdef size_t game
        cdef _c.GameRecord *records = <_c.GameRecord *>calloc(games + 1, sizeof(_c.GameRecord))
        if records == NULL:
            raise MemoryError
        try:
            raised = watch_signals(&control)
            with nogil:
                status = _c.series_play(&series, first, games, threads, &control, records)
            check_search(status, raised)
            return collect(records, games, len(players))
        finally:
            for game in range(games):
                free(records[game].turns)
            free(records)

    @roomy
    def prospects(self, Board before not None, Board after not None, int threads):
        require(before.position.players == after.position.players, "these are different tables")
        read_threads(threads)
        cdef size_t games = _c.prospects_games(&before.position)
        memory = bytearray(games * sizeof(_c.FinalSeat))
        cdef _c.FinalSeat *results = <_c.FinalSeat *><char *>memory
        cdef Control control
        cdef Status status
        raised = watch_signals(&control)
        with nogil:
            status = _c.prospects_play(
                &self.network, &after.position, before.position.to_move, games, threads, &control,
                results,
            )
        check_search(status, raised)
        table = memoryview(memory).cast("h")
        width = len(table) // games
        shares, scores, best_rivals, turns, *held = [table[i::width].tolist() for i in range(width)]
        return Prospects(shares, scores, best_rivals, turns, held[:_c.ROWS], held[_c.ROWS:])

    @roomy
    def self_play(self, uint64_t seed, uint64_t first, size_t games, int threads):
        require(games <= 1 << 16, "too many games for one call")
        read_threads(threads)
        memory = bytearray(games * _c.MAX_SAMPLES * sizeof(_c.Sample))
        count_memory = bytearray(games * sizeof(int))
        cdef _c.Sample *samples = <_c.Sample *><char *>memory
        cdef int *counts = <int *><char *>count_memory
        cdef Control control
        cdef Status status
        raised = watch_signals(&control)
        with nogil:
            status = _c.selfplay_run(
                &self.network, seed, first, games, threads, &control, samples, counts
            )
        check_status(status, raised)
        cdef size_t total = 0, game
        for game in range(games):
            memmove(
                samples + total, samples + game * _c.MAX_SAMPLES, counts[game] * sizeof(_c.Sample)
            )
            total += counts[game]
        return (<char *>samples)[:total * sizeof(_c.Sample)]

    @cython.boundscheck(False)
    @roomy
    def gradient(self, pairs, double gap_weight, float[::1] out not None):
        memory = bytearray(pairs)
        cdef _c.Sample *read = <_c.Sample *><char *>memory
        cdef size_t count = len(memory) // sizeof(_c.Sample), i
        require(count > 0 and len(memory) % PAIR_BYTES == 0, "these are not whole pairs")
        require(<size_t>len(out) == self.network.weight_count, "wrong number of weights")
        for i in range(count):
            require(_c.position_complete(&read[i].position).kind == _c.FAULT_NONE, "a bad sample")
        cdef _c.Fit fit
        with nogil:
            fit = _c.gradient_of_batch(&self.network, read, count, gap_weight, &out[0])
        return fit.squared_error, fit.squared_gap


cdef collect(const _c.GameRecord *records, size_t games, size_t seats):
    size = games * seats
    played = Played(bytearray(8 * size), bytearray(4 * size), bytearray(8 * size), [], 0)
    cdef double *shares = <double *><char *>played.shares
    cdef int *points = <int *><char *>played.points
    cdef double *luck = <double *><char *>played.luck
    cdef uint64_t nodes = 0
    cdef size_t game, seat
    cdef _c.Shares standing
    for game in range(games):
        standing = _c.position_standing(&records[game].end)
        for seat in range(seats):
            shares[game * seats + seat] = standing.of[seat]
            points[game * seats + seat] = records[game].end.seats[seat].score
            luck[game * seats + seat] = records[game].luck.of[seat]
        count = records[game].turn_count
        played.turns.append((<char *>records[game].turns)[:2 * count] if count else b"")
        nodes += records[game].nodes
    return played._replace(nodes=nodes)


include "_turns.pxi"
