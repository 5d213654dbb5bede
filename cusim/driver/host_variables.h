/* The host's own global variables, which device code must not use. */
#ifndef CUSIM_HOST_VARIABLES_H
#define CUSIM_HOST_VARIABLES_H

#include "source.h"

/* Keeps the compiler from putting the value of a static host variable in place of its name, which
 * would hide that device code uses it. */
void keep_host_variables(Source *source);

/* Whether the user declares a const array of this name for the host. Of the host's constants,
 * device code may use only those that are a single value. */
bool is_host_table(const Source *source, const char *name);

#endif
