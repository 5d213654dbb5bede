/* Uploads and downloads of any kind of host memory. One thread serves both directions: downloads
 * wait in a queue, and move on whenever that thread is inside one of these functions. */
#ifndef OVERLAP_SORT_TRANSFERS_H
#define OVERLAP_SORT_TRANSFERS_H

#include "staging.h"

enum { MOST_STRETCHES = 128, MOST_DOWNLOADS = 32 };

typedef enum {
    ORDINARY, /* staged if staging is open, and otherwise left to the driver, which is slower */
    PINNED,
    OFF_LIMITS, /* managed memory, where the host may not touch it while any kernel is running */
} MemoryKind;

typedef struct {
    char *to;
    MemoryKind kind;
    const char *device;
    size_t bytes;
    cudaEvent_t ready; /* it starts after this */
    cudaEvent_t read;  /* if not NULL, recorded when the device's bytes may be overwritten */
} Download;

typedef struct {
    Staging staging;    /* which also holds the two streams */
    size_t align_bytes; /* a download of this many is aligned first; at least ALIGNMENT */
    Stretch stretches[MOST_STRETCHES]; /* what the next upload reads */

    /* Downloads are numbered from 0. One is issued when all its copies are in the stream. */
    Download downloads[MOST_DOWNLOADS];
    size_t queued, issued;
    size_t issued_bytes; /* of the next one */
} Transfers;

/* Uploads the first `count` stretches, joined. Returns when all its copies are in the stream. */
int osort_upload(Transfers *transfers, char *device, size_t count, MemoryKind kind);

/* No more than MOST_DOWNLOADS may wait. */
int osort_queue_download(Transfers *transfers, Download download);

/* Returns when the first `count` downloads have been issued. */
int osort_issue_downloads(Transfers *transfers, size_t count);

/* Returns when every download has arrived. */
int osort_finish_downloads(Transfers *transfers);

/* After an error: leaves no copy under way, and none that a later sort could resume. */
void osort_abandon_transfers(Transfers *transfers);

#endif
