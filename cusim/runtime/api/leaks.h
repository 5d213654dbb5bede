/* The buffers and handles that the program has not given back. */
#ifndef CUSIM_API_LEAKS_H
#define CUSIM_API_LEAKS_H

void report_leaks(void);

#endif
