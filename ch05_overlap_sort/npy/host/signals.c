/* A handler may run on any thread, between any two instructions. So it only sets a flag. */
#include "ch05_overlap_sort/npy/host/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int noted;

static void note(int signal_number)
{
    noted = signal_number;
}

/* A signal that the program was started to ignore, as under nohup, stays ignored. */
static void handle(int signal_number, void (*handler)(int))
{
    if (signal(signal_number, handler) == SIG_IGN) signal(signal_number, SIG_IGN);
}

void signals_stop_quietly(void)
{
    handle(SIGINT, SIG_DFL);
}

void signals_put_off(void)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size then shows as a failed write */
    const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) handle(signals[i], note);
}

bool signal_has_come(void)
{
    return noted != 0;
}

void signal_obey(void)
{
    signal(noted, SIG_DFL);
    raise(noted);
}
