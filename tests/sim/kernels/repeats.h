/* Kernels for test_repeats.c, which count how often they are really run. */
#ifndef TESTS_SIM_KERNELS_REPEATS_H
#define TESTS_SIM_KERNELS_REPEATS_H

#ifdef __cplusplus
extern "C" {
#endif

enum { ITEMS = 300 };

typedef enum {
    DOUBLE,      /* out = 2 * in */
    EVERY_THIRD, /* the same, for a third of the items */
    ACCUMULATE,  /* out += in */
    COUNT_IN,    /* the same, into a few items, with atomics */
    CLAMP,       /* out = min(out, in) */
    ADD_SETTING, /* out = in + a __constant__ */
    PRINT,       /* in[0] */
    KERNELS
} Kernel;

void launch(Kernel kernel, const unsigned *in, unsigned *out);
void set_setting(unsigned value);
/* Through pointers that are kept in device memory. */
void store_pointer(unsigned **slot, unsigned *pointer);
void add_through(unsigned *const *slot, unsigned *unused);

unsigned real_runs(void);

#ifdef __cplusplus
}
#endif
#endif
