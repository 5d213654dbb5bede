#include "cusim/runtime/base/kernel_output.h"

#include "cusim/runtime/base/base.h"

#include <stdio.h>
#include <stdlib.h>

static LIST(char *) kernel_output;

void kernel_output_add(char *text)
{
    APPEND(kernel_output, text);
}

void kernel_output_flush(void)
{
    for (size_t i = 0; i < kernel_output.count; i++) {
        fputs(kernel_output.items[i], stdout);
        free(kernel_output.items[i]);
    }
    kernel_output.count = 0;
}

void kernel_output_drop(void)
{
    while (kernel_output.count > 0) free(kernel_output.items[--kernel_output.count]);
}
