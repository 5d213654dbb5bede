/* Sorts arrays that are in memory: with the library, or on the host. It dies on failure. */
#ifndef CH05_NPY_SORTING_H
#define CH05_NPY_SORTING_H

#include "ch05_overlap_sort/npy/file.h"
#include "ch05_overlap_sort/npy/host/tags.h"

typedef struct {
    NpyArray *keys;
    KeyType key_type;
    NpyArray *values;  /* or NULL. Its shape starts with the keys' shape. */
    NpyArray *indices; /* or NULL; never with values. Its data is set to argsort's result. */
    bool wants_keys;   /* if not, they may be left unsorted */
    bool on_host;
    size_t device_limit;
    Pool *pool;
} Request;

KeyType key_type_of(const NpyArray *keys);

/* Refuses a request for which this machine has too little memory. Only the headers are needed. */
void require_room(const Request *request);

void sort_arrays(const Request *request);

#endif
