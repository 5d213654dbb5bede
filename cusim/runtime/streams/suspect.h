/* Device code that has read undefined memory. Its report is held, as it may yet prove to be a race,
 * if the writer turns up, or harmless, as a warm-up launch is when all that it wrote is replaced
 * before anyone looks. To follow that, what such a launch writes counts as undefined too. */
#ifndef CUSIM_STREAMS_SUSPECT_H
#define CUSIM_STREAMS_SUSPECT_H

#include "cusim/runtime/streams/op.h"

/* Returns whether this is the first such read, for which a report must then be held. */
bool suspect_add_reader(const Op *reader, const Region *region);
void suspect_hold(Report *report);

void suspect_op_ended(const Op *op);
void suspect_explained_by_race(const Region *region);
void suspect_freeing(const Region *region);

/* Raises or drops the report, if it is clear by now which is right. */
void suspect_settle(void);

#endif
