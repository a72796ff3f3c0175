# The declarations of csrc/tiles that the binding uses.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t, uint64_t

from limitx._base.native cimport Control, Kernel, Status, c_bool


cdef extern from "tiles/rules/standing.h" nogil:
    enum:
        DIRECTIONS, RANKS, SYMBOLS, SUN, MOON, MAX_TILES, MAX_CELLS, MAX_LINES, MAX_BONUS_TILES
        NO_TILE, ROUTES, RAY_POINTS_PER_TILE, SCRAPYARD_TARGET, SCRAPYARD_PENALTY
        SILVER, GOLD, SILVER_POINTS, GOLD_POINTS
        SCRAPYARD_LINES_COUNTED, SCRAPYARD_SILVER_COUNTED, SCRAPYARD_GOLD_COUNTED

    ctypedef struct Rules:
        int cell_count, line_count
        c_bool rays_by_symbol, scrapyard_adds_up
        uint64_t tiles, bonus_tiles, scrapyard_cells
        uint64_t symbol_tiles[SYMBOLS]
        uint8_t numbers[DIRECTIONS][RANKS]
        uint8_t bonus_slot[MAX_TILES]
        uint8_t slot_metal[MAX_BONUS_TILES]
        uint8_t cell_column[MAX_CELLS]
        uint8_t cell_half_row[MAX_CELLS]
        uint32_t scrapyard_lines
        uint64_t line_cells[MAX_LINES]
        uint8_t line_direction[MAX_LINES]

    ctypedef struct Outlook:
        uint64_t empty, bag
        uint32_t open[RANKS]
        uint32_t rays[SYMBOLS]

    ctypedef struct Position:
        Outlook outlook
        int16_t line_points, bonus_points, ray_points, penalty

    ctypedef struct Standing:
        Position position
        c_bool scrapyard_open
        int scrapyard_routes[ROUTES]
        int scrapyard_points
        uint8_t line_points[MAX_LINES]
        uint8_t bonus_earned[MAX_CELLS]

    int count(uint64_t members)
    bint has(uint64_t members, int index)
    uint64_t bit(int index)
    int tile_rank(int tile, int direction)
    int bonus_half_value(int metal)
    int outlook_needed(const Rules *rules, const Outlook *outlook, int line)
    c_bool position_from_board(const Rules *rules, const uint8_t *board, Position *position)
    void position_simplify(const Rules *rules, Position *position)
    c_bool standing_of_board(const Rules *rules, const uint8_t *board, Standing *standing)


cdef extern from "tiles/search/tuning.h" nogil:
    ctypedef struct Shortlist:
        int most
        double margin

    ctypedef struct Tuning:
        Shortlist depth_one, below_root
        double move_score_worth, default_budget, most_carried, most_carried_across_phases
        double carried_at_depth_two, shared_correction

    ctypedef struct Reach:
        int default_cells, max_cells, relaxed_cells
        int aimed_depth_one_cells, aimed_default_cells, aimed_max_cells
        double cache_size, tables_size, growth


cdef extern from "tiles/network/graph.h" nogil:
    const int FACT_COUNT, ODDS_COUNT, OTHER_SCORING_COUNT


cdef extern from "tiles/search/series.h" nogil:
    enum:
        LAYOUT, PHASES, MAX_DEPTH, MAX_WIDTH, MAX_ROUNDS, SCORE_PARTS

    ctypedef struct Shape:
        int width, rounds, steps
        size_t embeddings, matrices, biases, value_head, move_head, bag_head, total

    ctypedef struct Network:
        Shape shape
        float *weights

    ctypedef struct DrawOrders:
        pass

    ctypedef struct Engine:
        Network network
        DrawOrders orders
        Tuning tuning
        Reach reach
        const Engine *deputy

    ctypedef struct Verdict:
        double value
        int depth
        c_bool exact

    ctypedef struct Move:
        int cell
        Verdict verdict

    ctypedef struct Ranking:
        Move moves[MAX_CELLS]
        int count

    ctypedef struct Limits:
        int depth
        c_bool timed
        double seconds
        c_bool exact
        int threads
        size_t cache_bytes
        c_bool only_best

    ctypedef struct Series:
        const Position *start
        size_t games
        const uint8_t *deals
        c_bool measure_luck
        void *first_moves
        uint8_t *cells
        int32_t *parts
        double *luck

    c_bool shape_init(Shape *shape, c_bool gated, int width, int rounds)
    c_bool network_init(Network *network, const Rules *rules, const Kernel *kernel,
                        const Shape *shape, const void *weights)
    void network_free(Network *network)
    void orders_init(DrawOrders *orders, const Rules *rules)
    void position_parts(const Position *position, int32_t *parts)
    Status search_rank(const Engine *engine, const Position *position, int tile, const Limits *limits,
                       Control *control, Ranking *ranking, uint64_t *nodes)
    Status search_value(const Engine *engine, const Position *position, const Limits *limits,
                        Control *control, Verdict *verdict, uint64_t *nodes)
    Status series_play(const Engine *engine, const Series *series, const Limits *limits,
                       Control *control, uint64_t *nodes)


cdef extern from "tiles/training/gradient.h" nogil:
    ctypedef struct Sample:
        pass

    ctypedef struct Losses:
        double total, squared_error, squared_gap, move_regret

    c_bool rules_init_like(Rules *own, const void *book, const Rules *usual)
    c_bool sample_is_sound(const Rules *rules, const Sample *sample)
    Status gradient_of_batch(const Network *network, const Sample *samples, size_t sample_count,
                             int threads, Control *control, float *gradient, Losses *losses)


cdef extern from "tiles/training/selfplay.h" nogil:
    ctypedef struct SelfPlay:
        uint64_t seed, first_game
        size_t games
        const void *books
        const double *drifts
        double temperature, trace_decay
        int threads

    ctypedef struct TrainingGame:
        Position end
        double strength
        double surprises[1]

    Status selfplay_run(const Engine *engine, const SelfPlay *settings, Control *control,
                        Sample *samples, TrainingGame *games)
