#include "library.h"

__device__ int base = 4;
__constant__ int table[2];

__host__ __device__ int Shape::area() const { return 7; }
__device__ int add_base(int x) { return x + base; }
__global__ void add_hundred(int *x) { *x += 97 + three<int>; }
void count_in_library(int *x) { count<<<1, 1>>>(x); }
