/* Every load and store of the user's program comes here, from hooks.c.
 *
 * A site is one instruction of the program. It nearly always touches the same region as the last
 * time, so it keeps that region at hand. */
#ifndef CUSIM_CHECKS_ACCESS_H
#define CUSIM_CHECKS_ACCESS_H

#include "cusim/runtime/base/running.h"
#include "cusim/runtime/checks/host_access.h"
#include "cusim/runtime/checks/race.h"
#include "cusim/runtime/streams/op.h"

typedef enum { BOUNDS_ONLY, WITH_FOOTPRINT, WITH_RUNS, WITH_RACES, SHARED_MEMORY } Checks;

/* Reads that follow each other in even steps, of both address and reader (runs.c). */
typedef struct {
    size_t next_offset, offset_step, count, bytes;
    Record next_reader, reader_step;
} ReadRun;

typedef struct {
    const void *call;
    Region *region;
    uintptr_t start;
    size_t size;
    Checks checks;
    bool expects_updates; /* a read that is volatile, atomic, or a peek before an atomic */
    unsigned char run;    /* how many neighbouring host addresses it has just read */
    bool has_had_run;
    const char *last_address;
    ReadRun reads;
} Site;

enum { SITES = 1 << SITE_BITS };
extern Site sites[SITES];

static inline Site *site_of(Record record)
{
    return &sites[record % SITES];
}

enum { ATOMIC_LINES = 256 };

/* What a kernel did that its CusimOp does not tell. */
typedef struct {
    size_t accesses; /* to global memory */
    size_t atomics_by_line[ATOMIC_LINES];
    uint64_t longest_cycles; /* that a thread spent watching the clock or asleep */
} KernelEffort;

/* The operation that is running. */
typedef struct {
    Op *op;
    uintptr_t stack; /* the running thread's own, which needs no checks */
    size_t stack_bytes;
    bool sees_races, sees_undefined;
    size_t accesses, unchecked_accesses, shared_accesses, bytes[2];
    size_t progress; /* goes up whenever anything happens that a waiting thread might want */
    KernelEffort effort;
    const void *parameters; /* a kernel's */
    size_t parameter_bytes;
    bool has_signalled; /* a host function has told another thread of something */
} CurrentOp;
extern CurrentOp current;

/* Those to global and shared memory. The others depend on the compiler. */
static inline size_t checked_accesses(void)
{
    return current.accesses - current.unchecked_accesses;
}

void access_begin(Op *op, Running what);
Op *access_end(void);

/* site.c. The site for this access, with its region. A bad address is reported. */
Site *site_find(const char *address, size_t bytes, bool writes, const void *call);
void access_forget_sites(void);
void site_clear_all(void);
void report_misaligned(const char *address, size_t bytes) __attribute__((noreturn));

/* runs.c. Adding a read fails if the region's runs must become records first. */
bool runs_add(Site *site, size_t offset, size_t bytes);
void runs_end(Site *site);
void runs_to_records(Region *region);
void runs_forget(void);

/* All the checks, for any access in device code. Returns whether it is the first to read memory
 * that nothing has written. */
bool device_check(Site *site, const char *address, size_t bytes, Plane plane, bool needs_value);

static inline void host_function_signals(void)
{
    if (running == HOST_FUNCTION) current.has_signalled = true;
}

#endif
