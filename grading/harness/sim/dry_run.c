/* Finds out how large a launch would be, without the time that it would take to run. */
#include "grading/harness/internal.h"
#include "grading/harness/methods.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int to_parent;

static void send_threads(void)
{
    observe_end();
    long long threads = amount_of(LARGEST_LAUNCH);
    _exit(write(to_parent, &threads, sizeof threads) < 0);
}

static void run_as_child(void (*call)(void))
{
    if (!freopen("/dev/null", "w", stdout) || !freopen("/dev/null", "w", stderr)) _exit(1);
    atexit(send_threads); /* an answer that checks for errors will exit */
    observe_start();
    call();
    send_threads();
}

long long threads_in_dry_run(void (*call)(void))
{
    int ends[2];
    if (pipe(ends) != 0) return 0;
    to_parent = ends[1];
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) run_as_child(call);
    close(ends[1]);

    long long threads = 0;
    if (read(ends[0], &threads, sizeof threads) != sizeof threads) threads = 0;
    close(ends[0]);
    if (child > 0) waitpid(child, NULL, 0);
    return threads;
}
