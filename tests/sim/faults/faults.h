/* Small programs that each come in a right and a wrong form: `faults NAME` and `faults NAME bug`.
 * A comment `// KIND: NAME` marks a line that the report of the wrong form must name. With
 * `warning KIND` it must be a warning, and with `fine` the program has only a right form. */
#ifndef TESTS_SIM_FAULTS_H
#define TESTS_SIM_FAULTS_H

#include <cuda_runtime.h>

struct Scenario {
    Scenario(const char *name, bool (*run)(bool bug)) noexcept;
};

/* The body returns whether its result is right. */
#define SCENARIO(name)                                                                                                           \
    static bool name(bool bug);                                                                                                  \
    static const Scenario name##_entry(#name, name);                                                                             \
    static bool name(__attribute__((unused)) bool bug)

int *device_ints(int count); /* 0, 1, 2, ... */
int *blank_ints(int count);
int *pinned_ints(int count);
int fetch(const int *device);
cudaStream_t new_stream(unsigned flags = 0);
cudaEvent_t new_event();

#endif
