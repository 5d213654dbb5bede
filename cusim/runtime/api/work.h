/* A piece of work for a stream. Nearly all of it runs as soon as it is submitted. But a stream can
 * be held up by a host function that waits for the host, and its later work is then kept in a
 * queue. And while a stream is being captured, its work is kept in a graph (capture.h). */
#ifndef CUSIM_API_WORK_H
#define CUSIM_API_WORK_H

#include "cusim/runtime/streams/op.h"

typedef struct Work {
    void (*run)(void *data, Stream *stream);
    void *data; /* what `run` needs; it is copied if the work is kept */
    size_t bytes;
    enum cudaGraphNodeType type;
    const bool *only_when; /* if not NULL, the stream is held until this is true */
    const char *name;      /* the call that submitted it, and where: work_submit() fills these in */
    const Place *place;
} Work;

cudaError_t work_submit(Stream *stream, Work work);

/* A copy, with data of its own, that can be run later. */
Work work_copy(Work work);

/* Until this is called with NULL, work that is submitted is only copied to `into`. */
void work_catch(Work *into);

/* For running work that is not over when `run` returns: `rest` goes before all that is queued. */
void work_hold(Stream *stream, Work rest);

/* Runs whatever is no longer held. */
void work_go_on(void);

/* These take NULL for any stream. The waits let go of the lock. The second gives up after `ms` of
 * real time, and returns whether it had to. */
bool work_is_held(const Stream *stream);
void work_wait_for(const Stream *stream);
bool work_stays_held(const Stream *stream, double ms);
void work_wait_until(const bool *condition);

#endif
