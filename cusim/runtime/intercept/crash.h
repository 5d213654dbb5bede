/* Turns a crash into a report with a line. The hooks see most bad accesses before they happen, so
 * this is for the rest: wild pointers on the host, and code with no hooks, such as the C library.
 */
#ifndef CUSIM_INTERCEPT_CRASH_H
#define CUSIM_INTERCEPT_CRASH_H

void watch_for_crashes(void);

#endif
