/* What crosses the link: pinned copies, and the five overlaps. */
#ifndef TESTS_SPEED_LINK_H
#define TESTS_SPEED_LINK_H

void time_link(void);
void time_overlaps(void);

#endif
