/* Whole .npy files. Every call dies on failure, naming the file and the cause. */
#ifndef CH05_NPY_FILE_H
#define CH05_NPY_FILE_H

#include "ch05_overlap_sort/lib/pool.h"
#include "ch05_overlap_sort/npy/header.h"
#include "ch05_overlap_sort/npy/outputs.h"

#include <stdio.h>

typedef struct {
    const char *path;
    FILE *file;
    NpyHeader header;
    void *data; /* to be freed with free() */
} NpyArray;

/* Reads and checks the header alone, so that a mistake is found before gigabytes are read. */
void npy_open(NpyArray *array, const char *path);

/* Leaves the data in C order, whichever order the file has. */
void npy_read(NpyArray *array, Pool *pool);

void npy_write(const NpyArray *array, Output *output);

/* Of the data. */
size_t npy_bytes(const NpyArray *array);

/* Memory for free(), not cleared. Never NULL. */
void *large_array(size_t bytes);

#endif
