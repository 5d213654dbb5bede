/* One timed workload. main.c makes its data and checks its result. kernels.cu runs it on cusim, and
 * opencl.c runs the same kernels on Oclgrind. */
#ifndef TESTS_SPEED_CUSIM_WORKLOAD_H
#define TESTS_SPEED_CUSIM_WORKLOAD_H

#ifdef __cplusplus
extern "C" {
#endif

enum { BLOCK = 256, TILE = 16 };

/* The last two are for cusim alone: an add that is launched 100 times, and one launch an item. */
typedef enum { ADD, REDUCE, MULTIPLY, HISTOGRAM, REPEAT, OPERATIONS, KINDS } Kind;

typedef struct {
    Kind kind;
    const char *name;
    int count, side; /* of items in each array; and for the product, of rows */
    const int *a, *b;
    int *out; /* starts as zeros */
} Workload;

/* Returns the seconds from the first launch to the end of the last. */
double run_workload(const Workload *work);

double real_seconds(void);

#ifdef __cplusplus
}
#endif
#endif
