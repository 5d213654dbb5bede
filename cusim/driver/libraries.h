/* Which parts of the C and C++ libraries a GPU has too. */
#ifndef CUSIM_LIBRARIES_H
#define CUSIM_LIBRARIES_H

#include "source.h"

/* For the code on this line of a system header. */
CusimSide side_of_library_line(const Source *source, const SourceFile *file, int line);

/* For a symbol that this file neither defines nor declares with a mark. */
CusimSide side_of_external(const Source *source, const char *symbol);

/* Whether device code seems to call the host's libraries. A call such as atoi("1") may leave no
 * trace in optimised code. */
bool may_call_host_library(const Source *source);

#endif
