/* Mistakes that nvcc refuses to build. Each is switched on by its macro, and its faulty line ends
 * in words that cusim must say. `tests/sim/sides/ask-nvcc` checks the list against nvcc. */
#include <stdio.h>

#if defined RETURNS_A_VALUE
__global__ int add(int a, int b) { return a + b; } // kernel add must return void

#elif defined MEMBER_KERNEL
struct Grid {
    __global__ void fill(int *x) { *x = 1; } // kernel fill cannot be a member
};

#elif defined STATIC_MEMBER_KERNEL
struct Grid {
    static __global__ void fill(int *x) { *x = 1; } // kernel fill cannot be a member
};

#elif defined KERNEL_FOR_THE_HOST
__host__ __global__ void fill(int *x) { *x = 1; } // cannot be __host__ or __device__

#elif defined KERNEL_WITH_DOTS
__global__ void sum(int count, ...) {} // kernel sum cannot take `...`

#elif defined KERNEL_WITH_RVALUE
__global__ void take(int &&x) {} // cannot take an rvalue reference

#elif defined CALLED_LIKE_A_FUNCTION
__global__ void fill(int *x) { *x = 1; }
void host(int *x)
{
    fill<<<1, 1>>>(x);
    fill(x); // wrong-side: host function host calls kernel fill like a function
}

#elif defined KERNEL_CALLS_KERNEL
__global__ void inner(int *x) { *x = 1; }
__global__ void outer(int *x) { inner(x); } // kernel outer calls kernel inner like a function

#elif defined LAUNCHES_HOST_FUNCTION
void fill(int *x) { *x = 1; }
void host(int *x) { fill<<<1, 1>>>(x); } // wrong-side: fill is launched, but is not a kernel

#elif defined LAUNCHES_DEVICE_FUNCTION
template <class T> __device__ void fill(T *x) { *x = 1; }
void host(int *x) { fill<int><<<1, 1>>>(x); } // fill is launched, but is not a kernel

#elif defined WRONG_ARGUMENT
__global__ void scale(float *x) { *x *= 2; }
void host(int *x) { scale<<<1, 1>>>(x); } // error

#elif defined UNMARKED_HELPER
static inline int twice(int x) { return 2 * x; }
__device__ int four_times(int x) { return 2 * twice(x); } // device function four_times calls twice
__global__ void k(int *x) { *x = four_times(3); }

#elif defined UNMARKED_METHOD
struct Point {
    float x;
    float twice() const { return 2 * x; }
};
__global__ void k(Point *p) { p->x = p->twice(); } // kernel k calls Point::twice

#elif defined UNMARKED_CONSTRUCTOR
struct Point {
    float x;
    Point(float at) : x(at) {}
};
__global__ void k(Point *p) { *p = Point(1); } // kernel k calls Point::Point

#elif defined UNMARKED_TEMPLATE
template <class T> T square(T x) { return x * x; }
__global__ void k(int *x) { *x = square(*x); } // kernel k calls square<int>

#elif defined UNMARKED_CONSTEXPR
constexpr int square(int x) { return x * x; }
__global__ void k(int *x) { *x = square(*x); } // kernel k calls square

#elif defined UNMARKED_IN_ANOTHER_FILE
int helper(int x);
__global__ void k(int *x) { *x = helper(*x); } // kernel k calls helper

#elif defined UNMARKED_LAMBDA
template <class F> __global__ void apply(int *x, F f) { *x = f(*x); } // calls a lambda
void host(int *x) { apply<<<1, 1>>>(x, [](int v) { return v + 1; }); }

#elif defined CAPTURES_A_REFERENCE
template <class F> __global__ void apply(int *x, F f) { *x = f(*x); }
void host(int *x, int by) { apply<<<1, 1>>>(x, [&by] __device__(int v) { return v + by; }); } // by reference

#elif defined CAPTURES_ALL_BY_REFERENCE
template <class F> __global__ void apply(int *x, F f) { *x = f(*x); }
void host(int *x, int by) { apply<<<1, 1>>>(x, [&] __device__(int v) { return v + by; }); } // capture

#elif defined DEFINED_IN_ANOTHER_FILE
__device__ int helper(int x);
__global__ void k(int *x) { *x = helper(*x); } // uses helper, which this file does not define

#elif defined RAND
#include <stdlib.h>
__global__ void k(int *x) { *x = rand(); } // wrong-side: kernel k calls rand

#elif defined STRLEN
#include <string.h>
__global__ void k(char *s) { *s = strlen(s); } // kernel k calls strlen

#elif defined CALL_WITH_A_KNOWN_RESULT
#include <limits>
__global__ void k(float *x) { *x = std::numeric_limits<float>::max(); } // calls std::numeric_limits<float>::max

#elif defined EXIT
#include <stdlib.h>
__global__ void k(int *x) { if (!x) exit(1); } // kernel k calls exit

#elif defined FPRINTF
__global__ void k(int x) { fprintf(stderr, "%d", x); } // which only the host has

#elif defined COPY_IN_A_KERNEL
__global__ void k(int *a, int *b) { cudaMemcpy(a, b, 4, cudaMemcpyDeviceToHost); } // calls cudaMemcpy

#elif defined COUT
#include <iostream>
__global__ void k() { std::cout << threadIdx.x; } // which only the host has

#elif defined STD_MAX
#include <algorithm>
__global__ void k(int *x) { x[0] = std::max(x[1], x[2]); } // kernel k calls std::max<int>

#elif defined STD_SWAP
#include <utility>
__global__ void k(int *x) { std::swap(x[0], x[1]); } // kernel k calls std::swap<int>

#elif defined STD_VECTOR
#include <vector>
__global__ void k(std::vector<int> *v) { (*v)[0] = 1; } // kernel k calls std::vector

#elif defined HOST_VARIABLE
int count = 32;
__global__ void k(int *x) { *x = count; } // kernel k uses count, which only the host has

#elif defined STATIC_HOST_VARIABLE
static float scale = 2;
__global__ void k(float *x) { *x *= scale; } // kernel k uses scale

#elif defined HOST_TABLE
const float weights[3] = {1, 2, 1};
__global__ void k(float *x) { x[threadIdx.x] *= weights[threadIdx.x]; } // kernel k uses weights

#elif defined HOST_CALLS_DEVICE
__device__ int square(int x) { return x * x; }
int host() { return square(5); } // wrong-side: host function host calls square

#elif defined INDEX_ON_THE_HOST
void fill(int *x) { x[threadIdx.x] = 1; } // host function fill uses threadIdx

#elif defined BARRIER_ON_THE_HOST
void wait_for_all() { __syncthreads(); } // calls __syncthreads, which only device code has

#elif defined ATOMIC_ON_THE_HOST
void count(int *x) { atomicAdd(x, 1); } // calls atomicAdd

#elif defined SHARED_ON_THE_HOST
void host() { __shared__ int tile[32]; tile[0] = 1; } // variable tile is in a host function

#elif defined SHARED_WITH_A_VALUE
__global__ void k(int *x) { __shared__ int sum = 0; *x = sum; } // sum cannot have an initialiser

#elif defined SHARED_OF_VARYING_SIZE
__global__ void k(int *x, int n) { __shared__ int tile[n]; *x = tile[0]; } // error

#elif defined SHARED_OF_NO_SIZE
__global__ void k(int *x) { __shared__ int tile[]; *x = tile[0]; } // tile has no size

#elif defined TOO_MUCH_SHARED
__device__ float other(int i) { __shared__ float b[8192]; b[i] = i; __syncthreads(); return b[1]; }
__global__ void k(float *x) { __shared__ float a[8192]; a[threadIdx.x] = other(threadIdx.x); __syncthreads(); *x = a[1]; } // kernel k has 65536 bytes of static shared memory

#elif defined TOO_MUCH_CONSTANT
__constant__ float table[20000]; // constant memory holds 64 KiB
__global__ void k(float *x) { *x = table[threadIdx.x]; }

#elif defined CONSTANT_IN_MAIN
void host() { __constant__ float table[4]; } // variable table is in a host function

#elif defined DEVICE_VARIABLE_IN_A_KERNEL
__global__ void k(int *x) { __device__ int count; *x = count; } // variable count is in a function

#elif defined DEVICE_VARIABLE_WORKED_OUT
int pick();
__device__ int count = pick(); // variable count must start as a constant

#elif defined ARRAY_OF_VARYING_SIZE
__global__ void k(int *x, int n) { int copy[n]; copy[*x] = 1; *x = copy[0]; } // array copy must be a constant

#elif defined THROW
__global__ void k(int *x) { if (!x) throw 1; } // device code cannot use exceptions

#elif defined INDEX_IS_WRITTEN
__global__ void k() { threadIdx.x = 0; } // error

#endif

int main() {}
