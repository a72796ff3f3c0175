#include "common/kernels/fixed.h"

#include <string.h>

enum {
    QUAD = 4,
    /* The most that the weights of one sign may add up to in half a group, before each of them is
       rounded by half a step at worst. */
    MOST_IN_HALF_A_GROUP = INT16_MAX / (FIXED_INPUT_OFFSET + FIXED_INPUT_STEPS) - FIXED_GROUP / 4
};

/* Between these, no product with a scale is subnormal or infinite. */
static const float FINEST = 1e-12f, COARSEST = 1e12f;

static float greater(float a, float b) { return a > b ? a : b; }

size_t fixed_layer_bytes(int terms, int width)
{
    return (size_t)width * ((size_t)terms * sizeof(int16_t) + sizeof(int32_t) + 2 * sizeof(float));
}

/* The finest step for each column that keeps those sums within bounds. */
static void find_scales(const float *weights, int terms, int width, float *restrict scales)
{
    for (int column = 0; column < width; column++)
        scales[column] = FINEST;
    for (int half = 0; half < 2 * terms / FIXED_GROUP; half++) {
        float above[FIXED_MOST_WIDTH] = {0}, below[FIXED_MOST_WIDTH] = {0};
        for (int i = 0; i < FIXED_GROUP / 2; i++) {
            int term = half / 2 * FIXED_GROUP + i / 2 * QUAD + half % 2 * 2 + i % 2;
            for (int column = 0; column < width; column++) {
                float weight = weights[term * width + column];
                above[column] += greater(weight, 0);
                below[column] += greater(-weight, 0);
            }
        }
        for (int column = 0; column < width; column++) {
            float scale = greater(greater(above[column], below[column]) / MOST_IN_HALF_A_GROUP,
                                  scales[column]);
            scales[column] = scale < COARSEST ? scale : COARSEST;
        }
    }
}

static void place_term(const FixedLayer *layer, FixedOrder order, int term, const int32_t *steps)
{
    int together = order == FIXED_BY_COLUMN ? layer->terms : order == FIXED_PAIRS ? 2 : QUAD;
    for (int block = 0; block < layer->width; block += FIXED_BLOCK) {
        int first =
            block * layer->terms + term / together * together * FIXED_BLOCK + term % together;
        for (int lane = 0; lane < FIXED_BLOCK; lane++)
            if (order == FIXED_QUADS || order == FIXED_OFFSET_QUADS)
                ((int8_t *)layer->weights)[first + lane * QUAD] = (int8_t)steps[block + lane];
            else
                ((int16_t *)layer->weights)[first + lane * together] = (int16_t)steps[block + lane];
    }
}

FixedLayer fixed_layer_init(void *memory, FixedOrder order, const float *weights,
                            const float *biases, int terms, int width)
{
    int32_t *offsets = memory;
    float *scales = (float *)(offsets + width);
    FixedLayer layer = {terms, width, scales + 2 * width, offsets, scales, scales + width};
    find_scales(weights, terms, width, scales);
    memset(offsets, 0, (size_t)width * sizeof *offsets);
    for (int term = 0; term < layer.terms; term++) {
        int32_t steps[FIXED_MOST_WIDTH];
        for (int column = 0; column < width; column++) {
            /* A column too large for any scale is no network's, and is left out. */
            float weight = scales[column] < COARSEST ? weights[term * width + column] : 0;
            steps[column] = fixed_round(weight / scales[column], 0, INT8_MAX);
            offsets[column] -= (order == FIXED_OFFSET_QUADS) * FIXED_INPUT_OFFSET * steps[column];
        }
        place_term(&layer, order, term, steps);
    }
    for (int column = 0; column < width; column++)
        layer.biases[column] = FIXED_ROUNDER + (float)fixed_round(biases ? biases[column] : 0,
                                                                  FIXED_STATE_BITS, INT16_MAX);
    return layer;
}
