#include "tiles/table/playouts.h"

#include <math.h>

#include "tiles/rules/play.h"
#include "tiles/search/depth_one.h"
#include "tiles/table/futures.h"

/* With more empty cells, the move scores choose alone: that is twice as quick as depth 1, and costs
 * all boards about the same few points. */
enum { CAREFUL_CELLS = 7, FEWEST_DEALS = 16, MOST_DEALS = 1 << 14 };

/* In an ending the network is little of the work, and the deputy's slips would show. */
void playouts_start(Lookahead *lookahead, const Search *search, const Position *board)
{
    bool is_ending = count(board->outlook.empty) <= CAREFUL_CELLS;
    lookahead_init(lookahead, is_ending ? search->engine : search->engine->deputy, &NO_CACHE,
                   search->control);
}

static int hasty_cell(Lookahead *lookahead, const Position *board, int tile)
{
    MoveScores scores;
    Candidate candidates[MAX_CELLS];
    lookahead_score_moves(lookahead, board, &scores);
    int total = lookahead_list_by_score(lookahead, board, &scores, tile, scores.cells, candidates);
    lookahead_shortlist(candidates, total, ONLY_THE_BEST);
    lookahead->nodes++;
    return candidates[0].cell;
}

static int choose(Lookahead *lookahead, const Cache *choices, Position board, int tile)
{
    Outlook key = board.outlook;
    key.empty |= (CellSet)tile << MAX_CELLS;
    uint64_t cell;
    if (cache_find(choices, &key, &cell))
        return (int)cell;
    /* From a zero score, so that the choice is rounded alike whoever asks. */
    board.line_points = (int16_t)(board.line_points - position_banked(&board));
    cell = (uint64_t)(count(board.outlook.empty) > CAREFUL_CELLS
                          ? hasty_cell(lookahead, &board, tile)
                          : depth_one_choose(lookahead, &board, tile).cell);
    cache_store(choices, &key, cell);
    return (int)cell;
}

Position playouts_to_horizon(Lookahead *lookahead, const Cache *choices, Position board,
                             const uint8_t *tiles)
{
    for (; count(board.outlook.empty) > HORIZON_CELLS; tiles++)
        position_play(lookahead->engine->network.rules, &board, *tiles,
                      choose(lookahead, choices, board, *tiles), &board);
    return board;
}

void playouts_deviate(Lookahead *lookahead, Position *board, int tile, int better)
{
    const Rules *rules = lookahead->engine->network.rules;
    MoveScores scores;
    Candidate candidates[MAX_CELLS];
    lookahead_score_moves(lookahead, board, &scores);
    int total = lookahead_list_by_score(lookahead, board, &scores, tile,
                                        ranking_cells(rules, &board->outlook), candidates);
    int listed = lookahead_shortlist(candidates, total, (Shortlist){better + 1, INFINITY});
    position_play(rules, board, tile, candidates[listed - 1].cell, board);
}

int playouts_finish(Solver *solver, const Position *board, const uint8_t *last_tiles)
{
    Position next = futures_play_for_mean(solver, board, last_tiles[0]);
    TileSet bag = next.outlook.bag;
    LastDraws draws;
    last_draws_init(&draws, solver->rules, &next);
    const int16_t *scores = last_draws_for_mean(&draws, count(bag & (bit(last_tiles[1]) - 1)));
    return scores[count(bag & (bit(last_tiles[2]) - 1))];
}

double playouts_mean(const Search *search, const Position *board, int depth)
{
    Lookahead lookahead;
    lookahead_init(&lookahead, search->engine, &NO_CACHE, search->control);
    double mean = lookahead_expect(&lookahead, board, min(depth, 2) - 1);
    *search->nodes += lookahead.nodes;
    return mean;
}

double playouts_cost(const Rules *rules, int cells)
{
    /* Fitted to timings. A turn costs about as much as there are cells and lines to fill. */
    const double PER_NODE = .6, LINES = 26, PER_LAST_PAIR = .2;
    int last_bag = rules->spare_tiles + HORIZON_CELLS;
    return PER_NODE * (cells - HORIZON_CELLS) * (cells + LINES) +
           PER_LAST_PAIR * last_bag * last_bag;
}

size_t playouts_deals(const Position *board, double affordable)
{
    int bag = count(board->outlook.bag), turns = count(board->outlook.empty) - HORIZON_CELLS;
    int most = turns == 1 ? bag : turns == 2 ? bag * (bag - 1) : MOST_DEALS;
    int deals = (int)fmin(fmax(affordable, FEWEST_DEALS), most);
    return (size_t)(deals < 2 * bag || deals == most ? deals : deals / bag * bag);
}
