# The declarations of csrc/levelx.

from libc.stdint cimport int16_t, uint8_t, uint64_t

from limitx._base.native cimport Control, Kernel, Status, c_bool


cdef extern from "levelx/rules/dice.h" nogil:
    enum:
        DICE
        THROWS
        ROLLS
        ROWS
        LOWEST_ROW
        MOVES
        PASS
    ctypedef uint64_t MoveSet
    ctypedef struct Move:
        uint8_t groups
        uint8_t rows[DICE]
    ctypedef struct Roll:
        uint8_t dice[DICE]
        int throws
        MoveSet moves
    ctypedef struct Grouping:
        uint8_t faces[DICE]
        uint8_t groups[DICE]
    ctypedef struct DiceTables:
        Move moves[MOVES]
        Roll rolls[ROLLS]
        Grouping groupings[ROLLS][MOVES]
    DiceTables dice_tables
    void dice_init()
    MoveSet move_bit(int move)

cdef extern from "levelx/rules/rules.h" nogil:
    enum:
        MIN_SEATS
        MAX_SEATS
        BONUS_TILES
    const uint8_t ROW_FIELDS[ROWS]
    const uint8_t BONUS_POINTS[BONUS_TILES]
    ctypedef struct Seat:
        uint8_t fields[ROWS]
        uint8_t chips[ROWS]
        uint8_t tiles
        int16_t score
    ctypedef struct Position:
        Seat seats[MAX_SEATS]
        uint8_t players
        uint8_t to_move
        uint8_t stacks[ROWS]
        uint8_t tiles_taken
    ctypedef struct Shares:
        double of[MAX_SEATS]
    ctypedef enum FaultKind:
        FAULT_NONE
        FAULT_PLAYERS
        FAULT_TO_MOVE
        FAULT_PAST_X
        FAULT_SHARED_X
        FAULT_TOO_MANY_CHIPS
        FAULT_PIECE_IN_CLOSED_ROW
        FAULT_TILE_HELD_TWICE
        FAULT_TILE_OUT_OF_ORDER
        FAULT_TILE_UNEARNED
        FAULT_TILE_NOT_TAKEN
    ctypedef struct Fault:
        FaultKind kind
        int seat
        int item
    int rules_full_stack(int players, int row)
    Fault position_complete(Position *position)
    c_bool position_in_last_round(const Position *position)
    c_bool position_finished(const Position *position)
    MoveSet position_moves(const Position *position)
    void position_play(Position *position, int move)
    Shares position_standing(const Position *position)

cdef extern from "levelx/network/threats.h" nogil:
    enum: THREATS
    void threats_init()
    void threats_measure(const Position *position, float *threats)

cdef extern from "levelx/network/network.h" nogil:
    enum:
        WIDTH_STEP
        MAX_WIDTH
        LAYOUT
        DENSE_LAYERS
    const int FEATURE_COUNT, EARLY_FEATURE_COUNT
    ctypedef struct Layer:
        size_t matrix
    ctypedef struct Network:
        Layer layers[DENSE_LAYERS]
        const float *weights
        size_t weight_count
    Network network_layout(const Kernel *kernel, int width, bint gated)

cdef extern from "levelx/network/turn.h" nogil:
    ctypedef struct Turn:
        MoveSet moves
        MoveSet exact
    int turn_rank(const Turn *turn, uint8_t *order, double *values)

cdef extern from "levelx/search/search.h" nogil:
    enum: MAX_DEPTH
    ctypedef struct Limits:
        int depth
        double seconds
        c_bool exact
        int threads
        size_t cache_bytes
    ctypedef struct Searched:
        Turn turn
        uint8_t depths[MOVES]
        uint64_t nodes
    Status search_moves(const Network *network, const Position *position, MoveSet moves,
                        Limits limits, Control *control, Searched *result)
    Status search_before_roll(const Network *network, const Position *position, Limits limits,
                              Control *control, Searched *result, Shares *shares)

cdef extern from "levelx/search/series.h" nogil:
    ctypedef enum PlayerKind:
        PLAYER_ENGINE
        PLAYER_GREEDY
        PLAYER_RANDOM
    ctypedef struct Player:
        PlayerKind kind
        const Network *network
        Limits limits
    ctypedef struct Series:
        Position start
        Player players[MAX_SEATS]
        bint rotate
        const Network *judge
        uint64_t seed
    ctypedef struct GameRecord:
        Position end
        Shares luck
        uint8_t *turns
        size_t turn_count
        uint64_t nodes
    Status series_play(const Series *series, uint64_t first, size_t count, int threads,
                      Control *control, GameRecord *records)

cdef extern from "levelx/search/prospects.h" nogil:
    enum: WHOLE_WIN
    ctypedef struct FinalSeat:
        pass
    size_t prospects_games(const Position *before)
    Status prospects_play(const Network *network, const Position *position, int seat, size_t games,
                          int threads, Control *control, FinalSeat *results)

cdef extern from "levelx/training/selfplay.h" nogil:
    enum: MAX_SAMPLES, TWINS
    ctypedef struct Fit:
        double squared_error, squared_gap
    ctypedef struct Sample:
        Position position
    Status selfplay_run(const Network *network, uint64_t seed, uint64_t first, size_t games,
                         int threads, Control *control, Sample *samples, int *counts)
    void weights_randomise(const Network *network, uint64_t seed, float *weights)
    Fit gradient_of_batch(const Network *network, const Sample *samples, size_t count,
                          double gap_weight, float *gradient)
