/* Output files that appear together and complete, or not at all. Each is written under a temporary
 * name, which is removed if the program dies or is interrupted. Every call dies on failure. */
#ifndef CH05_NPY_OUTPUTS_H
#define CH05_NPY_OUTPUTS_H

#include <stddef.h>

typedef struct Output Output;

/* At most two. Call it before the work, so that a bad path is found early. It makes no file. */
Output *output_plan(const char *path);

/* Call it after the work. It makes the temporary files. */
void outputs_begin(void);
void output_write(Output *output, const void *bytes, size_t size);

/* Gives every output its real name. */
void outputs_commit(void);

#endif
