/* Cuts preprocessed source into tokens. */
#ifndef CUSIM_SCANNER_H
#define CUSIM_SCANNER_H

#include "tokens.h"

/* `source` must outlive the result. */
Tokens tokens_read(const char *source);

/* The text of the C string that starts at `quote`, in new memory. */
char *unquote(const char *quote);

#endif
