/* Loops on the host. Each reads an array's last element, and works out a number. */
#ifndef TESTS_SIM_HOST_WALKS_H
#define TESTS_SIM_HOST_WALKS_H

enum { WALK_COUNT = 6 };
typedef long (*Walk)(const int *values, int count);

#ifdef __cplusplus
extern "C"
#else
extern
#endif
    const Walk WALKS[WALK_COUNT];

#endif
