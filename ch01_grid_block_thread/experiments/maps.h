/* The parts that draw a tiny launch. */
#ifndef CH01_MAPS_H
#define CH01_MAPS_H

void show_map(void);
void show_stride(void);
void show_image(void);

#endif
