#include "tiles/training/selfplay.h"

#include <math.h>
#include <string.h>

#include "common/platform/random.h"
#include "tiles/rules/play.h"

static const Shortlist PROMISING = {.most = 3, .margin = 1.2f};
/* Only one tile in this many is tried on more than its most promising cell. */
enum { TILES_PER_SHORTLIST = 3 };
/* A twin's move is drawn at this multiple of the temperature: a likely choice, but a varied one. */
static const double TWIN_LOOSENESS = 3;
/* After a move that gives up more points than this, what follows says little about best play. */
static const double TRACE_CUT_POINTS = 4;
/* Without bold openings a run keeps to the first plan it finds of which numbers go where. */
static const double BOLDNESS = 4;

typedef struct {
    const Engine *engine;
    const SelfPlay *settings;
    Control *control;
    Sample *samples;
    TrainingGame *games;
} Run;

typedef struct {
    double temperature;
    int bold_turns; /* the opening turns, played at a far higher temperature */
    /* Until then a game is played as a person might. Good play follows, to show what that is worth.
     */
    int careless_turns;
    double careless_temperature;
    double blunder_chance; /* of a move to any cell at all, on a careless turn */
} Style;

/* Mostly close to best play, but people bring boards full of mistakes, and those need values too.
 */
static Style pick_style(const Rules *rules, Random *random, double temperature)
{
    static const double BLUNDER_CHANCES[] = {0, 0, 0, 0, .02, .05, .1, .4};
    const double CARELESS_GAMES = .4, MOST_CARELESSNESS = 16;
    Style style = {.temperature = 2 * temperature * random_unit(random)};
    style.bold_turns = random_below(random, rules->cell_count / 3);
    if (random_unit(random) < CARELESS_GAMES) {
        style.careless_turns =
            rules->cell_count / 4 + random_below(random, rules->cell_count * 3 / 4);
        style.careless_temperature = MOST_CARELESSNESS * temperature * random_unit(random);
        style.blunder_chance =
            BLUNDER_CHANCES[random_below(random, sizeof BLUNDER_CHANCES / sizeof(double))];
    }
    return style;
}

/* A draw from the softmax of the values, leaving out the candidate at `excluded`. */
static int pick_softly(Random *random, double temperature, const Candidate *candidates, int length,
                       int excluded)
{
    int picked = 0;
    double highest = -INFINITY;
    for (int i = 0; i < length; i++) {
        /* The highest value under Gumbel noise is such a draw. */
        double noisy = candidates[i].value - temperature * log(-log(random_unit(random)));
        if (noisy > highest && i != excluded) {
            highest = noisy;
            picked = i;
        }
    }
    return picked;
}

static int pick_move(Random *random, Style style, int turn, const Candidate *candidates, int length)
{
    double temperature = style.temperature * (turn < style.bold_turns ? BOLDNESS : 1);
    if (turn < style.careless_turns) {
        if (random_unit(random) < style.blunder_chance)
            return random_below(random, length);
        temperature = style.careless_temperature;
    }
    return pick_softly(random, temperature, candidates, length, -1);
}

/* One tile's trials are kept together or not at all. */
static void note_trials(Lesson *lesson, int tile, const Candidate *candidates, int length, int best)
{
    if (lesson->trial_count + length > MAX_TRIALS)
        return;
    for (int i = 0; i < length; i++) {
        double steps = STEPS_PER_POINT * (candidates[best].value - candidates[i].value);
        lesson->trials[lesson->trial_count++] = (Trial){(uint8_t)tile, (uint8_t)candidates[i].cell,
                                                        (uint8_t)fmin(steps + .5, UINT8_MAX)};
    }
}

/* Estimates the mean over the bag of each tile's best value on its promising cells. `of_drawn` gets
 * that value for the tile drawn, whose trials are left to the caller. */
static double expect_next_turn(Lookahead *lookahead, const Position *position, int drawn,
                               Lesson *lesson, double *of_drawn)
{
    MoveScores scores;
    double favourites = 0, gains = 0;
    int tiles = 0, shortlists = 0;
    lookahead_score_moves(lookahead, position, &scores);
    /* Counting from the tile drawn makes the sample fair, and the same for both twins. */
    for (int step = 0; step < MAX_TILES; step++) {
        int tile = (drawn + step) % MAX_TILES, best;
        if (!has(position->outlook.bag, tile))
            continue;
        bool is_sampled = tiles++ % TILES_PER_SHORTLIST == 0;
        Candidate cells[MAX_CELLS];
        int length = lookahead_try_shortlist(lookahead, position, &scores, tile,
                                             is_sampled ? PROMISING : ONLY_THE_BEST, cells, &best);
        favourites += cells[0].value;
        gains += cells[best].value - cells[0].value;
        shortlists += is_sampled;
        if (tile == drawn)
            *of_drawn = cells[best].value;
        else if (length > 1)
            note_trials(lesson, tile, cells, length, best);
    }
    return favourites / tiles + gains / shortlists;
}

/* A position of the game, or its twin. */
typedef struct {
    uint8_t board[MAX_CELLS];
    Position position;
    double evaluation;
} Stop;

static Stop stop_after(const Rules *rules, const Stop *stop, int tile, Candidate move)
{
    Stop next = *stop;
    next.board[move.cell] = (uint8_t)tile;
    position_play(rules, &stop->position, tile, move.cell, &next.position);
    next.evaluation = move.value;
    return next;
}

static void play_game(void *context, size_t index, int worker)
{
    (void)worker;
    const Run *run = context;
    Rules own;
    rules_init(&own, &run->settings->books[index]);
    Engine engine = *run->engine;
    const Rules *rules = engine.network.rules = &own;
    Sample *samples = run->samples + index * (size_t)rules->cell_count;
    Random random = random_stream(run->settings->seed, run->settings->first_game + index);
    Style style = pick_style(rules, &random, run->settings->temperature);
    Lookahead lookahead;
    lookahead_init(&lookahead, &engine, &NO_CACHE, run->control);
    Stop stop, twin;
    memset(stop.board, NO_TILE, sizeof stop.board);
    position_from_board(rules, stop.board, &stop.position);
    double strength = stop.evaluation = lookahead_evaluate(&lookahead, &stop.position);
    twin = stop;

    double *surprises = run->games[index].surprises, given_up[MAX_CELLS];
    memset(samples, 0, sizeof *samples * (size_t)rules->cell_count);
    for (int turn = 0; turn < rules->cell_count; turn++) {
        Lesson *lessons = samples[turn].twins;
        samples[turn].book = run->settings->books[index];
        int tile = random_member(&random, stop.position.outlook.bag);
        Candidate candidates[MAX_CELLS];
        CellSet cells = outlook_distinct_cells(rules, &stop.position.outlook);
        int best = lookahead_evaluate_cells(&lookahead, &stop.position, tile, cells, candidates);
        note_trials(&lessons[0], tile, candidates, count(cells), best);

        double of_drawn = 0;
        double of_twin = expect_next_turn(&lookahead, &twin.position, tile, &lessons[1], &of_drawn);
        double expected = expect_next_turn(&lookahead, &stop.position, tile, lessons, &of_drawn);
        /* Trying only the promising cells misses a little on average. What it misses for the tile
         * drawn, which was tried everywhere, is a fair sample of that. */
        double missed = candidates[best].value - of_drawn;
        lessons[0].target = (float)(expected + missed - position_banked(&stop.position));
        lessons[1].target = (float)(of_twin + missed - position_banked(&twin.position));
        memcpy(lessons[0].board, stop.board, sizeof stop.board);
        memcpy(lessons[1].board, twin.board, sizeof twin.board);
        strength += surprises[turn] = expected + missed - stop.evaluation;

        int move = pick_move(&random, style, turn, candidates, count(cells));
        int other = pick_softly(&random, TWIN_LOOSENESS * run->settings->temperature, candidates,
                                count(cells), move);
        given_up[turn] = candidates[best].value - candidates[move].value;
        twin = stop_after(rules, &stop, tile, candidates[other]);
        stop = stop_after(rules, &stop, tile, candidates[move]);
    }

    const double *drifts = run->settings->drifts + index * (size_t)rules->cell_count;
    double correction = 0, later_drift = 0;
    for (int turn = rules->cell_count - 1; turn >= 0; turn--) {
        correction *= given_up[turn] > TRACE_CUT_POINTS ? 0 : run->settings->trace_decay;
        for (int i = 0; i < TWINS; i++)
            samples[turn].twins[i].target += (float)(correction + later_drift);
        correction += surprises[turn] - drifts[turn];
        later_drift += drifts[turn];
    }
    run->games[index].end = stop.position;
    run->games[index].strength = strength;
}

Status selfplay_run(const Engine *engine, const SelfPlay *settings, Control *control,
                    Sample *samples, TrainingGame *games)
{
    Run run = {engine, settings, control, samples, games};
    return control_run(control, settings->threads, settings->games, play_game, &run)
               ? STATUS_OK
               : STATUS_INTERRUPTED;
}
