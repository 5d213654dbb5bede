/* From one source to one object. A .cu file takes these steps:
 *
 *     preprocess -> rewrite.h -> the host's compiler -> assembly.h -> sides.h -> copies.h ->
 * assemble
 *
 * The first three are taken once for each side if the sides differ, and once for both if not. Any
 * other file leaves out the steps that are about sides. Last come host_checks.h and
 * device_checks.h. */
#ifndef CUSIM_COMPILE_H
#define CUSIM_COMPILE_H

#include "command.h"

/* `language` is "cu", "c" or "c++". `object` is named in a list of dependencies. */
void preprocess(const Command *command, const char *path, const char *language, const char *output,
                const char *object);
void compile(const Command *command, const char *path, const char *language, const char *object);

#endif
