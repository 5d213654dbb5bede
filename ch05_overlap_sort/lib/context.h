/* A context is the driver's name for a process's state on one GPU, and each thread has a current
 * one, or none. A sorter may be called from any thread, so it makes its own context current, and
 * puts the caller's back afterwards. */
#ifndef OVERLAP_SORT_CONTEXT_H
#define OVERLAP_SORT_CONTEXT_H

typedef struct {
    void *handle;
    int (*get_current)(void **handle);
    int (*set_current)(void *handle);
} Context;

/* The calling thread's context. Call it after the first CUDA call that needs the GPU. */
Context osort_current_context(void);

/* Makes `context` current, and returns the one that was. */
Context osort_switch_context(Context context);

#endif
