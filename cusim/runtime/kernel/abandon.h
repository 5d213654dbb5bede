/* Ending a launch before its threads have ended. */
#ifndef CUSIM_KERNEL_ABANDON_H
#define CUSIM_KERNEL_ABANDON_H

#include "cusim/runtime/kernel/scheduler.h"

/* Calls `run`, and returns false if one of the functions below cut that short. */
bool run_until_abandoned(void (*run)(const Launch *), const Launch *launch);

/* For a failure that is no bug if the program checks for the error, as a failed assertion is. */
void kernel_abandon(cudaError_t error, const char *why) __attribute__((noreturn));

/* For a fault that has been reported, where the program is to keep going. As on a GPU, it gets the
 * error when it next waits. */
void kernel_abandon_reported(cudaError_t error) __attribute__((noreturn));

/* Reports a fault of the running launch, and then does the same. */
void kernel_fault(Report *fault, cudaError_t error) __attribute__((noreturn));

#endif
