/* Where a program runs: on a GPU, or on the simulator. Every program is built for both, and the
 * simulator's build is called its twin. gpu/backend.c and sim/backend.c fill this in. */
#ifndef COMMON_LAB_BACKEND_H
#define COMMON_LAB_BACKEND_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Prints the line that names the back end. If `check` is set, or there is no GPU, it does not
 * return: the twin runs in its place, with the same arguments. program_start() calls this. */
void backend_start(char **argv, bool check);

/* Whether this build of the program can use a GPU here. */
bool backend_has_gpu(void);

/* From now on, says every few seconds that a slow simulation is still going. */
void backend_show_progress(void);

/* For choosing default sizes and repeats: the simulator is slow, and its times never vary. */
bool backend_is_simulator(void);

/* "measured" or "modelled". Print it wherever times appear. */
const char *backend_times(void);

#ifdef __cplusplus
}
#endif
#endif
