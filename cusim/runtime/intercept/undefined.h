/* What C++ leaves undefined, in device code. The compiler's -fsanitize flags put a test before each
 * array index, division, shift and cast, and call a hook when it fails. Those are meant for
 * UndefinedBehaviorSanitizer, but that is not linked: ours (hooks.c) come here. */
#ifndef CUSIM_INTERCEPT_UNDEFINED_H
#define CUSIM_INTERCEPT_UNDEFINED_H

#include <stdint.h>

/* A value of up to 64 bits comes as its bits, and a wider one by its address. */
typedef union {
    uintptr_t bits;
    const char *address;
    const long long *wide_integer;
    const long double *wide_real;
} Value;

typedef struct {
    const void *facts; /* the compiler's, about the place and its types */
    Value left, right; /* the operands. There may be only the first */
    const void *call;
} Failure;

void on_bad_index(const Failure *failure);
void on_bad_pointer(const Failure *failure);
void on_bad_division(const Failure *failure);
void on_bad_shift(const Failure *failure);
void on_bad_cast(const Failure *failure);

#endif
