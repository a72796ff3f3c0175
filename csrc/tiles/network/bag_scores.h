/* The terms of move_score_terms(), added for all tiles at once: every evaluation needs that. */
#ifndef LIMITX_TILES_BAG_SCORES_H
#define LIMITX_TILES_BAG_SCORES_H

#include "tiles/network/move_scores.h"

/* The sum over the bag of each tile's best score. homes[tile], unless NULL, gets the first cell
 * with that score. */
float bag_scores_at_best(const Rules *rules, const Outlook *outlook, const MoveScores *scores,
                          int *homes);

#endif
