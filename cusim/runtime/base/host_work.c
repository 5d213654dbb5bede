#include "cusim/runtime/base/host_work.h"

#include <time.h>

static const double ACCESS_MS = 0.3e-6;

/* The most real time that is put down to the simulator, or to chance, and not to the program. */
static const double HOOK_MS = 12e-6, LOOKUP_MS = 400e-6, BULK_BYTE_MS = 1e-6, NOISE_MS = 0.25;

__thread HostWork host_work;
static __thread double resumed_ms;
static __thread bool is_paused;
static HostWork total;

/* The processor time of this thread, which other programs on the machine do not add to. */
static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static double unexplained_ms(HostWork work)
{
    if (is_paused) return 0;
    double ms = cpu_ms() - resumed_ms - (double)work.accesses * HOOK_MS -
                (double)work.lookups * LOOKUP_MS - (double)work.bulk_bytes * BULK_BYTE_MS;
    return ms > NOISE_MS ? ms : 0;
}

double host_work_take_ms(void)
{
    HostWork work = host_work;
    double ms = (double)work.accesses * ACCESS_MS + (double)work.bulk_bytes / HOST_COPY_RATE +
                unexplained_ms(work);
    total.accesses += work.accesses;
    total.bulk_bytes += work.bulk_bytes;
    host_work = (HostWork){0};
    is_paused = true;
    return ms;
}

void host_work_resume(void)
{
    if (is_paused) resumed_ms = cpu_ms();
    is_paused = false;
}

HostWork host_work_total(void)
{
    return total;
}
