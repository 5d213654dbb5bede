/* The part that races one CPU core, and its chart. */
#ifndef TOOLBOX_CROSSOVER_H
#define TOOLBOX_CROSSOVER_H

void find_crossover(void);
void save_crossover(const char *svg_path);

#endif
