/* Device code that is used in one file and defined in another. */
#ifndef LIBRARY_H
#define LIBRARY_H

struct Shape {
    __host__ __device__ virtual int area() const;
};

extern __device__ int base;
extern __constant__ int table[2];
template <class T> __device__ T three = 3;

__device__ int add_base(int x);
__global__ void add_hundred(int *x);

/* Each file has its own of these two. */
static __device__ int launches;
static __global__ void count(int *x) { *x += ++launches; }
void count_in_library(int *x);

#endif
