/* What the command line asks for. */
#ifndef TOOLBOX_SETTINGS_H
#define TOOLBOX_SETTINGS_H

#include <stddef.h>

extern size_t array_length; /* --n */

#endif
