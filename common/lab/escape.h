/* Writing text into SVG or JSON so that it stays text, whatever characters it holds. */
#ifndef COMMON_LAB_ESCAPE_H
#define COMMON_LAB_ESCAPE_H

#include <stdio.h>

void escape_xml(FILE *file, const char *text);
void escape_json(FILE *file, const char *text); /* adds the quotes */

#endif
