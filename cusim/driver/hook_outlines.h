/* gcc keeps a value in a register across a call if it has seen that the function leaves that
 * register alone. So each file is given outlines of the hooks: empty functions that claim the
 * registers which the real ones may change (runtime/intercept/kept_floats.h). Their names are then
 * taken out of the assembly, and the calls go to the runtime after all. */
#ifndef CUSIM_HOOK_OUTLINES_H
#define CUSIM_HOOK_OUTLINES_H

#include "command.h"

#include <stdio.h>

bool can_use_outlines(const Command *command);

/* At the end of a source. It is to be compiled with OUTLINE_FLAGS. */
void write_outlines(bool is_cpp, bool is_cuda, FILE *out);
#define OUTLINE_FLAGS "-fipa-ra", "-fno-ipa-stack-alignment", "-fsemantic-interposition"

/* Fails if the code uses AVX, whose wider registers the hooks do not keep. */
bool remove_outlines(char *assembly);

#endif
