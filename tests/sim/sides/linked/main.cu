#include "library.h"

#include <stdio.h>

static __global__ void start(int *x)
{
    Shape shape, *volatile unknown = &shape;
    *x = add_base(1) + base + table[1] + unknown->area() + three<int>;
}

static void show(const int *x, const char *end)
{
    cudaDeviceSynchronize();
    printf("%d%s", *x, end);
}

int main()
{
    int *x, values[2] = {1, 2};
    cudaMallocManaged(&x, sizeof *x);
    cudaMemcpyToSymbol(table, values, sizeof values);
    start<<<1, 1>>>(x);
    show(x, " ");
    add_hundred<<<1, 1>>>(x);
    show(x, " ");
    count<<<1, 1>>>(x);
    show(x, " ");
    count_in_library(x);
    show(x, "\n");
    cudaFree(x);
}
