/* Scenarios that are one kernel. */
#ifndef TESTS_SIM_FAULTS_KERNEL_H
#define TESTS_SIM_FAULTS_KERNEL_H

#include "faults.h"

/* Launches a kernel on ints that start as 0, 1, 2, ..., and returns what it leaves in the first. */
int first_output(void (*kernel)(int *data, bool bug), int blocks, int threads, bool bug);

#define KERNEL(name, blocks, threads, want)                                                                                      \
    static __global__ void name##_kernel(int *data, bool bug);                                                                   \
    SCENARIO(name)                                                                                                               \
    {                                                                                                                            \
        return first_output(name##_kernel, blocks, threads, bug) == (want);                                                      \
    }                                                                                                                            \
    static __global__ void name##_kernel(int *data, __attribute__((unused)) bool bug)

#endif
