/* Works out each symbol's side, and which symbols device code leads to. */
#ifndef CUSIM_REACH_H
#define CUSIM_REACH_H

#include "assembly.h"

/* Fills in the rest of each Symbol. */
void find_reach(Assembly *assembly, const Source *source);

/* One that host code can name too, as it does for cudaMemcpyToSymbol. */
bool is_device_variable(const Symbol *symbol);

/* What another file is expected to define for the device. */
bool is_device_import(const Symbol *symbol);

/* The symbol that a record's first pointer names: a variable, or a kernel's launcher. */
Symbol *subject_of(const Symbol *record);

#endif
