/* Writing a text file, such as a figure. Both calls die, naming the file, if they cannot. */
#ifndef COMMON_LAB_OUTPUT_H
#define COMMON_LAB_OUTPUT_H

#include <stdio.h>

FILE *output_open(const char *path);
void output_close(FILE *file, const char *path);

#endif
