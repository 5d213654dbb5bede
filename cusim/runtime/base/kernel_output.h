/* A kernel's printf reaches the screen only when the host next waits, as on a GPU. */
#ifndef CUSIM_BASE_KERNEL_OUTPUT_H
#define CUSIM_BASE_KERNEL_OUTPUT_H

#include "cusim/runtime/base/base.h"

void kernel_output_add(char *text);
void kernel_output_flush(void);
void kernel_output_drop(void);

/* How many pieces have ever been added. Those added since are joined in new memory, if there are
 * any. That fails if some have reached the screen already. */
size_t kernel_output_count(void);
bool kernel_output_since(size_t count, char **joined);

#endif
