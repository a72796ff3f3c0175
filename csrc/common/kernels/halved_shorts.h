/* Shorts for CPUs whose vectors hold half a block. The including file defines Half, with half_fill,
 * _load, _store, _add, _max, _min, _abs, _larger, _greatest, _share and _shift_left, as
 * fixed_body.h asks of Shorts. */
#include "common/kernels/fixed.h"
#include "common/kernels/unrolling.h"

enum { SHORT_COLUMNS = FIXED_BLOCK, HALVES = 2, SHORT_LANES = FIXED_BLOCK / HALVES };

typedef struct {
    Half halves[HALVES];
} Shorts;

#define ON_BOTH_HALVES(operation, a, b)                                                            \
    ((Shorts){{operation((a).halves[0], (b).halves[0]), operation((a).halves[1], (b).halves[1])}})

SPECIALISED Shorts shorts_add(Shorts a, Shorts b) { return ON_BOTH_HALVES(half_add, a, b); }

SPECIALISED Shorts shorts_max(Shorts a, Shorts b) { return ON_BOTH_HALVES(half_max, a, b); }

SPECIALISED Shorts shorts_min(Shorts a, Shorts b) { return ON_BOTH_HALVES(half_min, a, b); }

SPECIALISED Shorts shorts_larger(Shorts a, Shorts b) { return ON_BOTH_HALVES(half_larger, a, b); }

SPECIALISED Shorts shorts_share(Shorts a, Shorts b) { return ON_BOTH_HALVES(half_share, a, b); }

#define shorts_next_blocks(own, next) (next)

SPECIALISED Shorts shorts_abs(Shorts a)
{
    return (Shorts){{half_abs(a.halves[0]), half_abs(a.halves[1])}};
}

SPECIALISED int shorts_greatest(Shorts a)
{
    return half_greatest(half_larger(a.halves[0], a.halves[1]));
}

SPECIALISED Shorts shorts_as_shares(Shorts gates)
{
    return (Shorts){{half_shift_left(gates.halves[0], FIXED_GATE_SHIFT),
                     half_shift_left(gates.halves[1], FIXED_GATE_SHIFT)}};
}

SPECIALISED Shorts shorts_fill(int16_t value)
{
    return (Shorts){{half_fill(value), half_fill(value)}};
}

SPECIALISED Shorts shorts_load(const int16_t *in)
{
    return (Shorts){{half_load(in), half_load(in + SHORT_LANES)}};
}

SPECIALISED void shorts_store(int16_t *out, Shorts block)
{
    half_store(out, block.halves[0]);
    half_store(out + SHORT_LANES, block.halves[1]);
}
