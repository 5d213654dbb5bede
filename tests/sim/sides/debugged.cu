/* A program for gdb to look into. With an argument, its last thread writes out of bounds. */
#include <stdio.h>

__device__ float twice(float value)
{
    float doubled = 2 * value;
    return doubled;
}

__global__ void reverse(float *numbers, int count, int shift)
{
    __shared__ float tile[8];
    extern __shared__ int seen[];
    int me = threadIdx.x;
    int mirror = count - 1 - me;
    tile[me] = twice(numbers[me]);
    seen[me] = mirror;
    __syncthreads();
    numbers[me + shift] = tile[mirror];
}

int main(int argc, char **)
{
    float host[8] = {0, 1, 2, 3, 4, 5, 6, 7}, *numbers;
    cudaMalloc(&numbers, sizeof host);
    cudaMemcpy(numbers, host, sizeof host, cudaMemcpyHostToDevice);
    reverse<<<1, 8, 32>>>(numbers, 8, argc - 1);
    cudaMemcpy(host, numbers, sizeof host, cudaMemcpyDeviceToHost);
    printf("%g\n", host[0]);
    cudaFree(numbers);
}
