/* The time that the host's own code takes, between one CUDA call and the next. */
#ifndef CUSIM_BASE_HOST_WORK_H
#define CUSIM_BASE_HOST_WORK_H

#include "cusim/runtime/base/base.h"

#define HOST_COPY_RATE 10e6 /* bytes in a ms */

/* What this thread has done since its time was last taken. The hooks count it. */
typedef struct {
    size_t accesses;
    size_t bulk_bytes; /* written by memcpy and its kin */
} HostWork;
extern __thread HostWork host_work;

/* Returns that work's time, and starts the count afresh. */
double host_work_take_ms(void);

/* Of all threads, in the work that has been taken so far. */
size_t host_work_accesses(void);

#endif
