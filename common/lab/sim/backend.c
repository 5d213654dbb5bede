/* The simulator as the course's back end. */
#include "common/lab/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <threads.h>
#include <unistd.h>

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

/* The simulator neither models nor checks thrd_sleep and dprintf, so this changes no figure. */
static int count_seconds(void *unused)
{
    (void)unused;
    static const struct timespec pause = {.tv_sec = 8};
    for (long seconds = pause.tv_sec; thrd_sleep(&pause, NULL) == 0; seconds += pause.tv_sec)
        dprintf(STDERR_FILENO,
                "  (still simulating after %ld s; a smaller size would be quicker)\n", seconds);
    return 0;
}

void backend_show_progress(void)
{
    thrd_t thread;
    if (thrd_create(&thread, count_seconds, NULL) == thrd_success) thrd_detach(thread);
}

bool backend_is_simulator(void)
{
    return true;
}

const char *backend_times(void)
{
    return "modelled";
}
