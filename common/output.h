/* Writing a text file, such as a figure. Both calls die, naming the file, if they cannot. */
#ifndef COMMON_OUTPUT_H
#define COMMON_OUTPUT_H

#include <stdio.h>

FILE *output_open(const char *path);
void output_close(FILE *file, const char *path);

/* These keep text as text, whatever characters it holds. The JSON one adds the quotes. */
void output_xml_text(FILE *file, const char *text);
void output_json_string(FILE *file, const char *text);

#endif
