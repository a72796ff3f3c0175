# The binding of csrc/tiles; _core.pyi documents it. It checks all that the C code takes on trust.

from collections import namedtuple

cimport cython
from libc.math cimport isfinite
from libc.stdint cimport int32_t, uint8_t, uint64_t

from limitx._base.native cimport (
    KERNEL_WIDTH_STEP, MAX_THREADS, STATUS_OUT_OF_REACH, Control, Kernel, Status, check_status,
    find_kernel, kernel_names, watch_signals,
)
from limitx._families.tiles cimport _c as c

include "limitx/_base/stack.pxi"
include "limitx/_families/tiles/_rule_book.pxi"

EMPTY = c.NO_TILE
LAYOUT = c.LAYOUT
FACT_COUNT = c.FACT_COUNT
ODDS_COUNT = c.ODDS_COUNT
OTHER_SCORING_COUNT = c.OTHER_SCORING_COUNT
SILVER_POINTS = c.SILVER_POINTS
GOLD_POINTS = c.GOLD_POINTS
MAX_DEPTH = c.MAX_DEPTH
WIDTH_STEP = KERNEL_WIDTH_STEP
SAMPLE_BYTES = sizeof(c.Sample)

Cell = namedtuple("Cell", "name column half_row scrapyard")
Line = namedtuple("Line", "direction cells scrapyard")
Tile = namedtuple("Tile", "numbers symbol bonus")
LineStanding = namedtuple("LineStanding", "numbers needed points ray")
Standing = namedtuple(
    "Standing",
    "lines bonus ray scrapyard scrapyard_state scrapyard_routes scrapyard_points line_standings bonus_earned",
)
Played = namedtuple("Played", "cells parts luck nodes")
WeightBlocks = namedtuple("WeightBlocks", "embeddings matrices biases value_head move_head bag_head total phases width")

cdef tuple SYMBOL_NAMES = ("sun", "moon")


class OutOfReach(ValueError):
    pass


def kernels():
    return kernel_names()


cdef class Rules:
    cdef c.Rules rules
    cdef readonly tuple cells, lines
    cdef readonly dict tiles
    cdef readonly bint rays_by_symbol, scrapyard_adds_up

    scrapyard_target = c.SCRAPYARD_TARGET
    scrapyard_penalty = c.SCRAPYARD_PENALTY
    scrapyard_lines_counted = c.SCRAPYARD_LINES_COUNTED
    scrapyard_tiles_counted = (
        (SILVER_POINTS, c.SCRAPYARD_SILVER_COUNTED), (GOLD_POINTS, c.SCRAPYARD_GOLD_COUNTED)
    )
    ray_points_per_tile = c.RAY_POINTS_PER_TILE

    def __cinit__(self, bytes book not None):
        read_rule_book(&self.rules, book)
        self.rays_by_symbol = self.rules.rays_by_symbol
        self.scrapyard_adds_up = self.rules.scrapyard_adds_up
        self.cells = self.list_cells()
        self.lines = tuple([self.line(line) for line in range(self.rules.line_count)])
        self.tiles = {
            tile: self.tile(tile) for tile in range(c.MAX_TILES) if c.has(self.rules.tiles, tile)
        }

    cdef tuple list_cells(self):
        cells, named = [], {}
        for cell in range(self.rules.cell_count):
            scrapyard = c.has(self.rules.scrapyard_cells, cell)
            column = self.rules.cell_column[cell]
            letter = "S" if scrapyard else chr(ord("A") + column)
            named[letter] = named.get(letter, 0) + 1
            name = f"{letter}{named[letter]}"
            cells.append(Cell(name, column, self.rules.cell_half_row[cell], scrapyard))
        return tuple(cells)

    cdef line(self, int line):
        members = self.rules.line_cells[line]
        return Line(
            self.rules.line_direction[line],
            tuple([cell for cell in range(self.rules.cell_count) if c.has(members, cell)]),
            c.has(self.rules.scrapyard_lines, line),
        )

    cdef tile(self, int tile):
        numbers = [self.rules.numbers[way][c.tile_rank(tile, way)] for way in range(c.DIRECTIONS)]
        symbols = [SYMBOL_NAMES[i] for i in range(c.SYMBOLS) if c.has(self.rules.symbol_tiles[i], tile)]
        half_value = c.bonus_half_value(self.rules.slot_metal[self.rules.bonus_slot[tile]])
        return Tile(
            tuple(numbers),
            symbols[0] if symbols else None,
            2 * half_value if c.has(self.rules.bonus_tiles, tile) else 0,
        )

    cdef const uint8_t *cells_of(self, bytes board) except NULL:
        if len(board) != self.rules.cell_count:
            raise ValueError(f"a board has {self.rules.cell_count} cells")
        return board

    cdef c.Position position(self, bytes board) except *:
        cdef c.Position position
        if not c.position_from_board(&self.rules, self.cells_of(board), &position):
            raise ValueError("the board holds an unknown tile, or one tile twice")
        c.position_simplify(&self.rules, &position)
        return position

    cdef line_standing(self, const c.Standing *standing, int line):
        cdef const c.Outlook *outlook = &standing.position.outlook
        cdef uint8_t *numbers = self.rules.numbers[self.rules.line_direction[line]]
        return LineStanding(
            tuple([numbers[rank] for rank in range(c.RANKS) if c.has(outlook.open[rank], line)]),
            c.outlook_needed(&self.rules, outlook, line),
            standing.line_points[line],
            tuple([SYMBOL_NAMES[i] for i in range(c.SYMBOLS) if c.has(outlook.rays[i], line)]),
        )

    def standing(self, bytes board not None):
        cdef c.Standing standing
        if not c.standing_of_board(&self.rules, self.cells_of(board), &standing):
            raise ValueError("the board holds an unknown tile, or one tile twice")
        cdef c.Position *position = &standing.position
        state = "open" if standing.scrapyard_open else "lost" if position.penalty else "safe"
        return Standing(
            position.line_points,
            position.bonus_points,
            position.ray_points,
            0 if position.outlook.empty & self.rules.scrapyard_cells else -position.penalty,
            state if self.rules.scrapyard_cells else None,
            tuple(standing.scrapyard_routes),
            standing.scrapyard_points,
            tuple([self.line_standing(&standing, line) for line in range(self.rules.line_count)]),
            {
                cell: standing.bonus_earned[cell]
                for cell, tile in enumerate(board)
                if tile != EMPTY and c.has(self.rules.bonus_tiles, tile)
            },
        )


cdef c.Shape checked_shape(bint gated, width, rounds) except *:
    cdef c.Shape shape
    if not (0 < width <= c.MAX_WIDTH and 0 < rounds <= c.MAX_ROUNDS and c.shape_init(&shape, gated, width, rounds)):
        raise ValueError(
            f"the width must be a multiple of {KERNEL_WIDTH_STEP} up to {c.MAX_WIDTH}, "
            f"and the rounds from 1 to {c.MAX_ROUNDS}"
        )
    return shape


def weight_blocks(width, rounds):
    cdef c.Shape shape = checked_shape(False, width, rounds)
    return WeightBlocks(
        shape.embeddings, shape.matrices, shape.biases, shape.value_head, shape.move_head,
        shape.bag_head, shape.total, c.PHASES, shape.width,
    )


cdef int checked_threads(threads) except -1:
    if threads < 1:
        raise ValueError("at least one thread is needed")
    return min(threads, MAX_THREADS)


cdef c.Limits checked_limits(limits) except *:
    depth, seconds, exact, threads, cache_bytes, _network = limits
    if bool(depth) + (seconds is not None) + bool(exact) > 1:
        raise ValueError("depth, seconds and exact exclude one another")
    if not 0 <= depth <= MAX_DEPTH or not (seconds is None or seconds >= 0) or cache_bytes < 0:
        raise ValueError("a limit is out of range")
    return c.Limits(
        depth, seconds is not None, seconds or 0, exact, checked_threads(threads), cache_bytes, False
    )


cdef c.Shortlist checked_shortlist(dict search, str name) except *:
    most = search[f"{name}_cells"]
    if not 1 <= most <= c.MAX_CELLS:
        raise ValueError(f"{name}_cells must be from 1 to {c.MAX_CELLS}")
    return c.Shortlist(int(most), search[f"{name}_margin"])


cdef c.Tuning checked_tuning(dict search) except *:
    for name, value in search.items():
        if not 0 <= value <= (10**9 if name == "default_budget" else 100):
            raise ValueError(f"the search constant {name!r} is out of range")
    return c.Tuning(
        checked_shortlist(search, "depth_one"), checked_shortlist(search, "below_root"),
        search["move_score_worth"], search["default_budget"], search["most_carried"],
        search["most_carried_across_phases"], search["carried_at_depth_two"], search["shared_correction"],
    )


cdef check_search(Status status, list raised):
    check_status(status, raised)
    if status == STATUS_OUT_OF_REACH:
        raise OutOfReach("too many cells are empty for an exact search")


cdef class FirstMoves:
    cdef uint8_t cells[c.MAX_TILES]
    cdef object question


cdef class Engine:
    cdef c.Engine engine
    cdef Rules rules
    cdef Engine deputy

    def __cinit__(self, Rules rules not None, gated, width, rounds, const uint8_t[::1] weights not None,
                  str kernel not None, dict search not None, reach):
        cdef c.Shape shape = checked_shape(gated, width, rounds)
        cdef size_t size = shape.total * sizeof(float), index
        if <size_t>len(weights) != size:
            raise ValueError(f"a network of this shape has {size} bytes of weights, not {len(weights)}")
        cdef const Kernel *found = find_kernel(kernel)
        if not c.network_init(&self.engine.network, &rules.rules, found, &shape, &weights[0]):
            raise MemoryError
        cdef bint finite = True
        for index in range(shape.total):
            finite &= isfinite(self.engine.network.weights[index]) != 0
        if not finite:
            raise ValueError("some weights are not finite numbers")
        self.rules = rules
        self.engine.tuning = checked_tuning(search)
        self.engine.reach = reach._asdict()
        c.orders_init(&self.engine.orders, &rules.rules)
        self.engine.deputy = &self.engine

    def appoint(self, Engine deputy not None):
        if deputy.rules is not self.rules:
            raise ValueError("the engines are for different rules")
        if self.deputy is None:  # another thread may be searching with the first
            self.deputy, self.engine.deputy = deputy, &deputy.engine

    def __dealloc__(self):
        c.network_free(&self.engine.network)

    @roomy
    def rank(self, bytes board not None, int tile, limits, bint only_best=False):
        cdef c.Position position = self.rules.position(board)
        cdef c.Limits bounds = checked_limits(limits)
        cdef c.Ranking ranking
        cdef c.Move move
        cdef Control control
        cdef uint64_t nodes = 0
        if not (position.outlook.empty and 0 <= tile < c.MAX_TILES and c.has(position.outlook.bag, tile)):
            raise ValueError("the board is full, or the tile is not in the bag")
        bounds.only_best = only_best
        raised = watch_signals(&control)
        with nogil:
            status = c.search_rank(&self.engine, &position, tile, &bounds, &control, &ranking, &nodes)
        check_search(status, raised)
        return [
            (move.cell, move.verdict.value, move.verdict.depth, move.verdict.exact)
            for move in ranking.moves[:ranking.count]
        ], nodes

    @roomy
    def value(self, bytes board not None, limits):
        cdef c.Position position = self.rules.position(board)
        cdef c.Limits bounds = checked_limits(limits)
        cdef c.Verdict verdict
        cdef Control control
        cdef uint64_t nodes = 0
        raised = watch_signals(&control)
        with nogil:
            status = c.search_value(&self.engine, &position, &bounds, &control, &verdict, &nodes)
        check_search(status, raised)
        return verdict.value, verdict.depth, verdict.exact, nodes

    @roomy
    def play(self, bytes board not None, bytes deals not None, limits, bint luck, FirstMoves known not None):
        cdef c.Position start = self.rules.position(board)
        cdef c.Limits bounds = checked_limits(limits)
        cdef Control control
        cdef uint64_t nodes = 0
        cdef size_t games = count_deals(&start, deals)
        if known.question is None:
            known.question = (self, board)
        if known.question != (self, board):
            raise ValueError("these first moves are for another position or network")
        cells = bytearray(len(deals))
        parts = bytearray(games * c.SCORE_PARTS * sizeof(int32_t))
        lucks = bytearray(games * sizeof(double))
        cdef c.Series series = c.Series(
            &start, games, deals, luck, <void *>known.cells, <uint8_t *>cells,
            <int32_t *><char *>parts, <double *><char *>lucks,
        )
        raised = watch_signals(&control)
        with nogil:
            status = c.series_play(&self.engine, &series, &bounds, &control, &nodes)
        check_search(status, raised)
        return Played(bytes(cells), bytes(parts), bytes(lucks), nodes)

    @roomy
    def self_play(self, seed, first_game, bytes books not None, bytes drifts not None,
                  double temperature, double trace_decay, threads):
        cdef size_t games = len(books) // sizeof(RuleBook), turns = self.rules.rules.cell_count, game
        if <size_t>len(drifts) != games * turns * sizeof(double):
            raise ValueError("each turn of each game needs a drift")
        cdef const RuleBook *first_book = <const RuleBook *><const char *>books
        cdef c.Rules own
        for game in range(games):
            if not c.rules_init_like(&own, first_book + game, &self.rules.rules):
                raise ValueError("these rules are of another game")
        cdef c.SelfPlay settings = c.SelfPlay(
            seed, first_game, games, first_book, <const double *><const char *>drifts, temperature,
            trace_decay, checked_threads(threads),
        )
        cdef Control control
        cdef int32_t parts[c.SCORE_PARTS]
        samples = bytearray(<object>games * turns * SAMPLE_BYTES)
        records = bytearray(<object>games * sizeof(c.TrainingGame))
        cdef c.Sample *first_sample = <c.Sample *><char *>samples
        cdef c.TrainingGame *played = <c.TrainingGame *><char *>records
        raised = watch_signals(&control)
        with nogil:
            status = c.selfplay_run(&self.engine, &settings, &control, first_sample, played)
        check_status(status, raised)
        results, surprises = [], []
        for game in range(games):
            c.position_parts(&played[game].end, parts)
            results.append((played[game].strength, parts[0], parts[1], parts[2], parts[3]))
            surprises.append([surprise for surprise in played[game].surprises[:turns]])
        return samples, results, surprises

    @cython.boundscheck(False)
    @roomy
    def gradient(self, bytes samples not None, float[::1] gradient not None, threads):
        cdef const c.Sample *batch = <const c.Sample *><const char *>samples
        cdef size_t count = len(samples) // sizeof(c.Sample), index
        cdef int thread_count = checked_threads(threads)
        cdef c.Losses losses
        cdef Control control
        if not count or <size_t>len(gradient) != self.engine.network.shape.total:
            raise ValueError("a gradient needs samples, and one place for each weight")
        for index in range(count):
            if not c.sample_is_sound(&self.rules.rules, &batch[index]):
                raise ValueError("a training sample is damaged")
        raised = watch_signals(&control)
        with nogil:
            status = c.gradient_of_batch(
                &self.engine.network, batch, count, thread_count, &control, &gradient[0], &losses
            )
        check_status(status, raised)
        return losses.total, losses.squared_error, losses.squared_gap, losses.move_regret


cdef size_t count_deals(const c.Position *start, bytes deals) except? 0:
    cdef size_t turns = c.count(start.outlook.empty), index
    cdef const uint8_t *tiles = deals
    cdef uint64_t bag = 0
    if not turns or len(deals) % turns:
        raise ValueError("each deal needs one tile for each empty cell")
    for index in range(<size_t>len(deals)):
        if index % turns == 0:
            bag = start.outlook.bag
        if tiles[index] >= c.MAX_TILES or not c.has(bag, tiles[index]):
            raise ValueError("a deal holds a tile that is not in the bag")
        bag &= ~c.bit(tiles[index])
    return len(deals) // turns


include "_prospects.pxi"
include "_aims.pxi"
include "_luck.pxi"
