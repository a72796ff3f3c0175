/* From play-outs to a chance and its margin. Two opinions are weighed by their errors: the plain
 * count, and a smooth one for which the deals say how the scores spread and the search where their
 * means lie. With few deals the second is far the better, and near the end the first. */
#ifndef LIMITX_TILES_ESTIMATE_H
#define LIMITX_TILES_ESTIMATE_H

#include "tiles/table/race.h"

/* As how many plain deals the smooth opinion counts at best. */
double estimate_smooth_deals(int cells, int bag);

/* The chance if the board is played on for the mean. */
Chance estimate_for_mean(const Race *race);

/* The chance if it is played on for the aim. */
Chance estimate_for_aim(const Race *race);

/* The same for a board that was not played out, but is like this one with `shift` more points. */
Chance estimate_by_likeness(const Race *race, double shift);

#endif
