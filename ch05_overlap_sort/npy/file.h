/* Whole .npy files. Every call dies on failure, naming the file and the cause. */
#ifndef CH05_NPY_FILE_H
#define CH05_NPY_FILE_H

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
void npy_read(NpyArray *array);

/* Gives `data` the room that the header calls for. */
void npy_allocate(NpyArray *array);

void npy_write(const NpyArray *array, Output *output);

#endif
