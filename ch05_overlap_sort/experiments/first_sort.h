/* The chapter's first part: Thrust called from C. */
#ifndef CH05_FIRST_SORT_H
#define CH05_FIRST_SORT_H

void first_sort(void);

#endif
