/* k<<<grid, block>>>(a)  ->  (cusim_configure("k", grid, block), k(a))
 *
 * So a launch is an ordinary call, and templates, overloads and conversions of its arguments work
 * as usual. */
#ifndef CUSIM_LAUNCHES_H
#define CUSIM_LAUNCHES_H

#include "source.h"

/* Returns false if no <<< begins at `index`. */
bool rewrite_launch(Source *source, int index);

bool is_line_of_launch(const Source *source, Line line);

#endif
