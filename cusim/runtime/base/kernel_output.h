/* A kernel's printf reaches the screen only when the host next waits, as on a GPU. */
#ifndef CUSIM_BASE_KERNEL_OUTPUT_H
#define CUSIM_BASE_KERNEL_OUTPUT_H

void kernel_output_add(char *text);
void kernel_output_flush(void);
void kernel_output_drop(void);

#endif
