/* C++ puts a function's types into its symbol, as in _Z4fillPi. This undoes that. */
#ifndef CUSIM_NAMES_H
#define CUSIM_NAMES_H

#include "assembly.h"

/* The name as the user would write it, without the parameters. */
const char *readable_name(const Symbol *symbol);

#endif
