/* The parts that go wrong on purpose. */
#ifndef CH01_MISTAKES_H
#define CH01_MISTAKES_H

void bad_launch(void);
void bad_pointer(void);
void no_bounds_check(void);

#endif
