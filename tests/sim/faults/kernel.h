/* Scenarios that are one kernel. */
#ifndef TESTS_SIM_FAULTS_KERNEL_H
#define TESTS_SIM_FAULTS_KERNEL_H

#include "faults.h"

/* The scenario launches the kernel, and its first output must be `want`. `data` starts as 0, 1, 2, ... */
#define KERNEL(name, blocks, threads, want)                                                                                      \
    static __global__ void name##_kernel(int *data, bool bug);                                                                   \
    SCENARIO(name)                                                                                                               \
    {                                                                                                                            \
        int *data = device_ints(4096);                                                                                           \
        auto kernel = name##_kernel;                                                                                             \
        kernel<<<blocks, threads>>>(data, bug);                                                                                  \
        return fetch(data) == (want);                                                                                            \
    }                                                                                                                            \
    static __global__ void name##_kernel(int *data, __attribute__((unused)) bool bug)

#endif
