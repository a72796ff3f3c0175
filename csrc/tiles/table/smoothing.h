/* A chance from few deals: they say how the scores spread and move together, and the search says
 * where their means lie. */
#ifndef LIMITX_TILES_SMOOTHING_H
#define LIMITX_TILES_SMOOTHING_H

#include "tiles/table/race.h"

/* The own board's share, if all play for the mean and it has `shift` more points. */
double smoothing_share(const Race *race, double shift);

#endif
