/* A .cu file becomes two copies of its code, as under nvcc. So a function has one address on the
 * host and another on the device, and a class has two tables of virtual functions.
 *
 *   - The device's copy keeps what device code leads to. Its names end in ".device". It alone
 *     defines the __device__, __constant__ and __managed__ variables.
 *   - The host's copy keeps everything else, under the usual names. Each of its kernels jumps to
 *     the launcher, and each function with a __device__ mark first asks who is calling. */
#ifndef CUSIM_COPIES_H
#define CUSIM_COPIES_H

#include "assembly.h"

typedef struct {
    Source *source;
    const Assembly *host, *device; /* they may be one and the same */
    const char *tag;               /* makes a static name differ from those of other files */
} Copies;

void write_device_copy(const Copies *copies, FILE *out);
void write_host_copy(const Copies *copies, FILE *out);

#endif
