/* Puts off Ctrl-C, and the other signals that would end the program, while it has files to tidy. */
#ifndef CH05_NPY_SIGNALS_H
#define CH05_NPY_SIGNALS_H

#include <stdbool.h>

/* The simulator answers Ctrl-C by saying where a kernel was, which is no help to someone who is
 * sorting a file. This makes it simply end the program. */
void signals_stop_quietly(void);

/* From now on, such a signal is only noted. */
void signals_put_off(void);
bool signal_has_come(void);

/* Ends the program as the noted signal would have. */
void signal_obey(void);

#endif
