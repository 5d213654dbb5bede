/* The parts that time when a call returns, and when its work ends. */
#ifndef CH02_CLOCKS_H
#define CH02_CLOCKS_H

void compare_clocks(void);
void show_waits(void);

#endif
