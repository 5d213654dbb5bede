/* The parts in which a result needs its neighbours: a few of them in a stencil, and all the earlier
 * ones in a scan. */
#ifndef CH03_TUNING_NEIGHBOURS_H
#define CH03_TUNING_NEIGHBOURS_H

void climb_stencils(void);
void climb_scans(void);
void try_no_halo(void);

#endif
