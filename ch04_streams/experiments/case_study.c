/* Runs the block matrix product of product.c: once as it should be, or many times with faults. */
#include "case_study.h"

#include "gallery.h"
#include "product.h"
#include "settings.h"

#include "common/lab/verify.h"

void show_product(void)
{
    Product product = product_create((unsigned)settings.side);
    unsigned wrong = 0;
    timeline_start();
    for (int run = 0; run < 2; run++) {
        product_queue(&product, NO_FAULTS);
        wrong |= product_wrong_quarters(&product);
    }
    Timeline timeline = second_run(timeline_stop());
    if (verify(wrong == 0, "the product"))
        printf("  quarters of %u x %u: all four equal the CPU's\n", product.side, product.side);
    timeline_draw(stdout, &timeline, ROW_PER_STREAM, 0);
    gallery_keep(timeline, "block matrix product", "");
    product_destroy(&product);
}

static void try_product(unsigned faults)
{
    enum { RUNS = 100 };
    Product product = product_create((unsigned)settings.side);
    int wrong_runs = 0, wrong[QUARTERS] = {0};
    for (int run = 0; run < RUNS; run++) {
        product_clear(&product);
        product_queue(&product, faults);
        unsigned quarters = product_wrong_quarters(&product);
        wrong_runs += quarters != 0;
        for (int q = 0; q < QUARTERS; q++) wrong[q] += (quarters >> q) & 1 ? 1 : 0;
    }
    if (verify(wrong_runs == 0, "in %d of %d runs (C0 in %d, C1 in %d, C2 in %d, C3 in %d)",
               wrong_runs, RUNS, wrong[0], wrong[1], wrong[2], wrong[3]))
        printf("  right in all %d runs, by luck: add --check\n", RUNS);
    product_destroy(&product);
}

void try_broken_product(void)
{
    try_product(NO_EVENTS | WRONG_QUARTER);
}

void try_no_events(void)
{
    try_product(NO_EVENTS);
}

void try_wrong_quarter(void)
{
    try_product(WRONG_QUARTER);
}
