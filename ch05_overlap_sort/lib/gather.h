/* The kernel that fetches keys and values in their sorted order. */
#ifndef OVERLAP_SORT_GATHER_H
#define OVERLAP_SORT_GATHER_H

#include "tags.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For one move or two: to[i] = from[indices[i]] for each i in `part`. With no indices, a copy. */
cudaError_t osort_gather(const Move *moves, int count, const uint32_t *indices, Range part,
                         cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
