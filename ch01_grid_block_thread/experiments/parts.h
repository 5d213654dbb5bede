/* The parts of chapter 1 that main.c keeps in other files. */
#ifndef CH01_PARTS_H
#define CH01_PARTS_H

/* maps.c */
void show_map(void);
void show_stride(void);
void show_image(void);

/* mistakes.c */
void bad_launch(void);
void bad_pointer(void);
void no_bounds_check(void);

#endif
