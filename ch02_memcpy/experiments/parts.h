/* The parts of chapter 2 that main.c keeps in other files. */
#ifndef CH02_PARTS_H
#define CH02_PARTS_H

/* clocks.c */
void compare_clocks(void);
void show_waits(void);

/* kinds.c */
void show_costs(void);
void compare_kinds(void);
void use_chip_memories(void);
void wrong_side(void);

#endif
