/* Network arithmetic in integers: states of 16 bits, and products of 8-bit weights and inputs.
 *
 * Sums of rows saturate, and are taken in one order. Sums of products are exact, so a kernel may
 * take them in any. Every kernel thus gives the same bits. */
#ifndef LIMITX_COMMON_FIXED_H
#define LIMITX_COMMON_FIXED_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FIXED_BLOCK = 16, /* every width is a multiple of this */
    FIXED_MOST_WIDTH = 128,
    FIXED_STATE_BITS = 9, /* behind the point: states reach 64 */
    FIXED_SHARE_BITS = 15,
    /* A gate is half of a state, so it has one more bit behind the point. It stops short of plus
     * and minus one, which a share could not hold. */
    FIXED_GATE_BITS = FIXED_STATE_BITS + 1,
    FIXED_WIDEST_GATE = (1 << FIXED_GATE_BITS) - 1,
    FIXED_GATE_SHIFT = FIXED_SHARE_BITS - FIXED_GATE_BITS,

    FIXED_INPUT_STEPS = 127,  /* either way; each row of inputs has a step of its own */
    FIXED_INPUT_OFFSET = 128, /* for CPUs that take them as unsigned */
    /* Terms come in groups of so many. Weights are scaled so that the first two of every four terms
       in a group, and the last two, have a sum of products that fits 16 bits. */
    FIXED_GROUP = FIXED_BLOCK
};

/* Adding this rounds a float to a whole number, which its low bits then hold. */
static const float FIXED_ROUNDER = 0x1.8p23f;
enum { FIXED_ROUNDER_BITS = 0x4b400000 };

typedef enum { FIXED_RECTIFIED, FIXED_GATED } FixedActivation;

/* Rows of inputs, each twice as wide as a state, in a form that only their kernel reads. */
typedef struct {
    void *data;   /* with room for an int16_t each */
    float *steps; /* [row]: the worth of one step of its inputs, in a state's units */
} FixedInputs;

/* How a kernel takes a layer's weights. */
typedef enum {
    FIXED_QUADS,        /* int8_t, block by block, with four terms of a column side by side */
    FIXED_OFFSET_QUADS, /* the same, for inputs with their offset */
    FIXED_PAIRS,        /* int16_t, block by block, with two side by side */
    FIXED_BY_COLUMN     /* int16_t, all the terms of a column together */
} FixedOrder;

/* The last three have an entry for each column. */
typedef struct {
    int terms, width;
    void *weights;
    int32_t *offsets; /* take the inputs' offset, if any, out of a sum */
    float *scales;    /* the worth of one step of the weights */
    float *biases;    /* in a state's units, plus FIXED_ROUNDER */
} FixedLayer;

/* A multiple of 64. */
size_t fixed_layer_bytes(int terms, int width);

/* Rounds `weights` [terms][width] into `memory`, of fixed_layer_bytes(). `biases` may be NULL. */
FixedLayer fixed_layer_init(void *memory, FixedOrder order, const float *weights,
                            const float *biases, int terms, int width);

/* Rounds to `bits` behind the point, and clamps to plus or minus `most`, a NaN included. */
static inline int32_t fixed_round(float value, int bits, float most)
{
    float scaled = value * (float)(1 << bits);
    scaled = scaled < most ? scaled : most;
    scaled = scaled > -most ? scaled : -most;
    return (int32_t)(scaled + copysignf(.5f, scaled));
}

#endif
