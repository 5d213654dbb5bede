/* How many cores this process can keep busy. */
#ifndef OVERLAP_SORT_CORES_H
#define OVERLAP_SORT_CORES_H

/* Those that it may be scheduled on, or fewer if a container has a CPU quota. At least 1. */
unsigned osort_usable_cores(void);

/* The quota in cores, rounded up, or UINT_MAX. `root` goes before /proc and /sys, for tests. */
unsigned osort_cpu_quota(const char *root);

#endif
