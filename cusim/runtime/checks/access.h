/* Every load and store of the user's program comes here, from hooks.c.
 *
 * A site is one instruction of the program. It nearly always touches the same region as the last
 * time, so it keeps that region at hand. */
#ifndef CUSIM_ACCESS_H
#define CUSIM_ACCESS_H

#include "cusim/runtime/api/call.h"
#include "cusim/runtime/checks/race.h"
#include "cusim/runtime/streams/stream.h"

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

/* The operation that is running. */
typedef struct {
    Op *op;
    uintptr_t stack; /* the running thread's own, which needs no checks */
    size_t stack_bytes;
    bool sees_races, sees_undefined;
    size_t accesses, unchecked_accesses, shared_accesses, bytes[2];
    size_t progress; /* goes up whenever anything happens that a waiting thread might want */
} Device;
extern Device device;

/* Those to global and shared memory. The others depend on the compiler. */
static inline size_t checked_accesses(void)
{
    return device.accesses - device.unchecked_accesses;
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

/* All the checks, for any access in device code. */
typedef enum { PLAIN, VOLATILE, BULK } Manner;
void device_access(const char *address, size_t bytes, bool writes, Manner manner, const void *call);
void device_check(Site *site, const char *address, size_t bytes, Plane plane, bool needs_value);

/* host_access.c */
void host_access(const char *address, size_t bytes, bool writes, Manner manner, const void *call);

/* For a range that a C library function is about to touch, whoever is running. */
void bulk_access(const void *address, size_t bytes, bool writes, const void *call);

/* "thread (3,0,0) of block (1,0,0)", or "element 7", for reports. */
const char *actor_of(Record record);
const char *current_actor(void);
void access_note_launch(Report *report);

void host_function_signals(void);

/* The addresses that one place in the host's code is known to be free to touch. */
typedef struct {
    uintptr_t from;
    size_t bytes;
    uint64_t version;
} HostView;
enum { HOST_VIEWS = 128 };
extern __thread HostView host_views[2][HOST_VIEWS];

static inline HostView *host_view(const void *call, bool writes)
{
    return &host_views[writes][(uintptr_t)call / 4 % HOST_VIEWS];
}

#endif
