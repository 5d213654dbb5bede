/* The parts that run the block matrix product. */
#ifndef CH04_CASE_STUDY_H
#define CH04_CASE_STUDY_H

void show_product(void);
void try_broken_product(void);
void try_no_events(void);
void try_wrong_quarter(void);

#endif
