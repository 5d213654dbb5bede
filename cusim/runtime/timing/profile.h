/* The profile of a whole program: CUSIM_PROFILE and CUSIM_PROFILE_CSV. */
#ifndef CUSIM_TIMING_PROFILE_H
#define CUSIM_TIMING_PROFILE_H

#include <stdbool.h>

/* The variables are read at the first launch, so a program may set them itself. */
bool profile_is_wanted(void);

#endif
