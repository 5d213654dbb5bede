/* The simulator as the course's back end. */
#include "common/lab/backend.h"

#include <stdio.h>
#include <stdlib.h>

void backend_start(char **argv, bool check)
{
    (void)argv, (void)check;
    printf("Back end: the cusim simulator%s. All times are modelled.\n",
           getenv("COURSE_FOUND_NO_GPU") ? ", as there is no GPU" : "");
}

bool backend_has_gpu(void)
{
    return false;
}

bool backend_is_simulator(void)
{
    return true;
}

const char *backend_times(void)
{
    return "modelled";
}
