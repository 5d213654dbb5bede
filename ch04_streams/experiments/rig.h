/* The streams and arrays that chapter 4 experiments with, and five jobs to queue. No job touches
 * what another writes, and each takes about as long as one upload, so they can be compared by eye.
 *
 *     host_in  --upload-->  uploaded          input  --kernel k-->  doubled[k]
 *     host_out <--download--  input           (input is a copy of host_in) */
#ifndef CH04_RIG_H
#define CH04_RIG_H

#include <cuda_runtime.h>
#include <stdbool.h>
#include <stddef.h>

enum { STREAMS = 3 };

typedef struct {
    size_t n, bytes;
    double job_ms;
    long long job_ticks;           /* the same time, on the GPU's clock */
    cudaStream_t streams[STREAMS]; /* non-blocking */
    int *host_in, *host_out;       /* pinned */
    int *input, *uploaded, *doubled[2];
} Rig;

Rig rig_create(size_t n);
void rig_destroy(Rig *rig);

void queue_upload(const Rig *rig, cudaStream_t stream);
void queue_download(const Rig *rig, cudaStream_t stream);
void queue_kernel(const Rig *rig, int k, cudaStream_t stream);
void work_on_host(const Rig *rig);

/* What an experiment should leave behind. */
enum { UPLOADED = 1, DOWNLOADED = 2, KERNEL_0 = 4, KERNEL_1 = 8, ROUND_TRIP = 16 };

/* Both wait for the GPU first. ROUND_TRIP means that host_out holds twice host_in. */
void rig_clear(const Rig *rig);
bool rig_check(const Rig *rig, unsigned results);

#endif
