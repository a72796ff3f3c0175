/* What each seat could do with its next roll, if the board stayed as it is. Near the end a
 * game turns on exact sums of points, which a small network learns badly. */
#ifndef LIMITX_LEVELX_THREATS_H
#define LIMITX_LEVELX_THREATS_H

#include "levelx/rules/rules.h"

/* Chances, from 0 to 8. "Ahead" is against the best other seat's present score. */
enum {
    THREAT_TILE,           /* to take a bonus tile */
    THREAT_END,            /* to bring on the last round; certain for a seat yet to move in it */
    THREAT_END_LEVEL,      /* to do so, and not be behind */
    THREAT_END_AHEAD,      /* ... and be ahead */
    THREAT_END_CHIP_AHEAD, /* ... by more than one chip makes up */
    THREAT_END_FAR_AHEAD,  /* ... by more than two do */
    THREAT_AHEAD,          /* to be ahead, ending or not */
    THREAT_CHIP,           /* to take any chip */
    THREATS_PER_SEAT,
    THREATS = MAX_SEATS * THREATS_PER_SEAT
};

/* Call it after dice_init(), on one thread; further calls do nothing. */
void threats_init(void);

/* Fills in THREATS_PER_SEAT numbers for each seat at the table, counted from the one to move. */
void threats_measure(const Position *position, float *threats);

#endif
