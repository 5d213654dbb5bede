/* The parts about the kinds of memory. */
#ifndef CH02_KINDS_H
#define CH02_KINDS_H

void show_costs(void);
void compare_kinds(void);
void use_chip_memories(void);
void wrong_side(void);

#endif
