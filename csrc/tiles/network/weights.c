#include "tiles/network/weights.h"

bool shape_init(Shape *shape, bool gated, int width, int rounds)
{
    if (width <= 0 || width > MAX_WIDTH || width % KERNEL_WIDTH_STEP || rounds < 1 ||
        rounds > MAX_ROUNDS)
        return false;
    int steps = NODE_KINDS * rounds + MOVE_STEPS,
        features = FACT_COUNT + ODDS_COUNT + HOUSE_RULE_COUNT;
    *shape = (Shape){.width = width, .rounds = rounds, .steps = steps, .gated = gated};
    shape->matrices = shape->embeddings + (size_t)(features * width);
    shape->biases = shape_matrix(shape, PHASES * steps, false);
    shape->value_head = shape->biases + (size_t)(PHASES * steps * width);
    shape->move_head = shape->value_head + (size_t)(PHASES * POOLS * width);
    shape->bag_head = shape_head(shape, MOVE_HEAD, PHASES * MOVE_STEPS);
    shape->total = shape_head(shape, BAG_HEAD, PHASES * MOVE_STEPS);
    return true;
}

Shape shape_in_phase(const Shape *shape, int phase)
{
    Shape shifted = *shape;
    shifted.matrices = shape_matrix(shape, phase * shape->steps, false);
    shifted.biases += (size_t)(phase * shape->steps * shape->width);
    shifted.value_head += (size_t)(phase * POOLS * shape->width);
    shifted.move_head = shape_head(shape, MOVE_HEAD, phase * MOVE_STEPS);
    shifted.bag_head = shape_head(shape, BAG_HEAD, phase * MOVE_STEPS);
    return shifted;
}

void shape_finish_scores(const Graph *graph, MoveScores *scores)
{
    const int *starts = graph->kind_starts;
    scores->cells = graph->cells;
    scores->lines = graph->lines;
    scores->first_line_node = starts[LINE_NODES];
    for (int line = 0; line < count(graph->lines); line++) {
        float *outputs = scores->outputs + (starts[LINE_NODES] + line) * MOVE_OUTPUTS;
        float share = SHARE_PER_POINT_AT_STAKE * graph->stakes[line];
        for (int i = 0; i < STAKED_OUTPUTS; i++)
            outputs[i] += share * outputs[STAKED_OUTPUTS + i];
    }
}
