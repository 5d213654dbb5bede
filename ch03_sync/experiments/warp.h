/* The size of a warp, and the mask that names all its lanes. */
#ifndef CH03_WARP_H
#define CH03_WARP_H

enum { WARP = 32 };
#define ALL_LANES 0xffffffffU

#endif
