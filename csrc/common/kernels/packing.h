/* Weights as a file holds them: runs of whole numbers, each after the float that they are multiples
 * of. */
#ifndef LIMITX_COMMON_PACKING_H
#define LIMITX_COMMON_PACKING_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { PACKED_RUN = 32 };

/* `bits` is 8 or 16. Nothing needs alignment, and all is little-endian, as the CPUs are. */
static inline void unpack_weights(char *floats, const char *packed, size_t runs, int bits)
{
    for (; runs; runs--) {
        float step, weights[PACKED_RUN];
        union {
            int8_t narrow[PACKED_RUN];
            int16_t wide[PACKED_RUN];
        } run;
        size_t bytes = bits == 8 ? sizeof run.narrow : sizeof run.wide;
        memcpy(&step, packed, sizeof step);
        memcpy(&run, packed + sizeof step, bytes);
        for (int i = 0; i < PACKED_RUN; i++)
            weights[i] = step * (float)(bits == 8 ? run.narrow[i] : run.wide[i]);
        memcpy(floats, weights, sizeof weights);
        packed += sizeof step + bytes;
        floats += sizeof weights;
    }
}

#endif
