/* Host code that only the host's compiler builds. With an argument, it forgets to wait. */
#include <cuda_runtime.h>
#include <stdio.h>

void scale(int *data, int n);

int main(int argc, char **)
{
    int *data, n = 100, sum = 0;
    if (cudaMallocManaged(&data, n * sizeof(int)) != cudaSuccess) return 1;
    for (int i = 0; i < n; i++) data[i] = i;
    scale(data, n);
    if (argc == 1) cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) sum += data[i];
    printf("sum %d\n", sum);
    return cudaFree(data);
}
