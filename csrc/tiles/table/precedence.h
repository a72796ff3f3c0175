/* Which of some moves leads, when their chances are only known to within a margin. */
#ifndef LIMITX_TILES_PRECEDENCE_H
#define LIMITX_TILES_PRECEDENCE_H

#include "tiles/table/table.h"

/* `chances` are by falling mean. Of those in `open`, a move may pass one with a better mean only
 * where it leads by more than both their margins, and none may unless `contested`. Moves that are
 * counted in another order than that are given one chance, the weighted mean of theirs. */
void precedence_pool(Chance *chances, uint64_t open, bool contested);

#endif
