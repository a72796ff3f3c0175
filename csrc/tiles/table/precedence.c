#include "tiles/table/precedence.h"

#include <math.h>

typedef struct {
    uint64_t members;
    double value, weight;
} Pool;

static bool passes(const Chance *chance, const Chance *other)
{
    return chance->value - other->value > fmax(chance->margin, other->margin);
}

/* The best mean, or else the best mean that passes it, and so on. */
static int leader_of(const Chance *chances, uint64_t moves, bool contested)
{
    int leader = first(moves);
    for (uint64_t rest = contested ? moves : 0; rest;) {
        int move = first(rest);
        bool takes_over = passes(&chances[move], &chances[leader]);
        leader = takes_over ? move : leader;
        rest = takes_over ? moves : rest & ~bit(move);
    }
    return leader;
}

/* Isotonic regression, by pooling adjacent violators. False if there were none. */
static bool pool_once(Chance *chances, uint64_t open, bool contested)
{
    Pool pools[MAX_CELLS];
    int length = 0, moves = count(open);
    while (open) {
        int move = leader_of(chances, open, contested);
        open &= ~bit(move);
        Pool last = {bit(move), chances[move].value,
                     1 / (chances[move].margin * chances[move].margin)};
        for (; length && pools[length - 1].value < last.value; length--) {
            const Pool *before = &pools[length - 1];
            last.members |= before->members;
            last.weight += before->weight;
            last.value += (before->value - last.value) * before->weight / last.weight;
        }
        pools[length++] = last;
    }
    for (const Pool *pool = pools; pool < pools + length; pool++)
        FOR_EACH (move, pool->members) {
            /* Its own count must stay within the margin of what it is given. */
            chances[move].margin =
                fmax(chances[move].margin, fabs(chances[move].value - pool->value));
            chances[move].value = pool->value;
        }
    return length < moves;
}

/* Pooling can bring two moves within a margin of each other, and so change which may lead. */
void precedence_pool(Chance *chances, uint64_t open, bool contested)
{
    for (int rounds = count(open); rounds && pool_once(chances, open, contested);)
        rounds--;
}
