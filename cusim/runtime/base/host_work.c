#include "cusim/runtime/base/host_work.h"

static const double ACCESS_MS = 0.4e-6;

__thread HostWork host_work;
static size_t all_accesses;

double host_work_take_ms(void)
{
    double ms =
        (double)host_work.accesses * ACCESS_MS + (double)host_work.bulk_bytes / HOST_COPY_RATE;
    all_accesses += host_work.accesses;
    host_work = (HostWork){0};
    return ms;
}

size_t host_work_accesses(void)
{
    return all_accesses;
}
