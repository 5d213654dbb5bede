/* The matrix product ladder, and a way to check a product that is much quicker than making it. */
#ifndef CH03_TUNING_PRODUCTS_H
#define CH03_TUNING_PRODUCTS_H

void climb_products(void);

#endif
