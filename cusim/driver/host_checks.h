/* Even an empty call takes longer than most accesses do. So on x86-64 an access in one of the
 * host's loops first tests whether its memory has just been found safe (memory/host_view.h).
 *
 * In a loop such as `c[i] = a[i] + b[i]` even those tests take twice as long as the work. Such a
 * loop gets an unrolled copy, where one test answers for several rounds. Whatever is at all unusual
 * leaves the copy, for the same place in the original. */
#ifndef CUSIM_HOST_CHECKS_H
#define CUSIM_HOST_CHECKS_H

#include <stdio.h>

/* Both cut up `assembly`. The second makes no copies, as a debugger would not stop in them. */
void inline_host_checks(char *assembly, FILE *out);
void inline_host_checks_for_debugger(char *assembly, FILE *out);

#endif
