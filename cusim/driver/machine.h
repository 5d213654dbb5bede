/* The few things about assembly that differ between processors. */
#ifndef CUSIM_MACHINE_H
#define CUSIM_MACHINE_H

#include <stdbool.h>
#include <stdio.h>

/* Each takes an instruction from its first word on. */
bool is_call_instruction(const char *instruction);
bool may_be_symbol(const char *instruction, const char *word);

/* These go at the start of a function, and leave its arguments as they are. */
void write_start(FILE *out);
void write_jump(FILE *out, const char *target);
void write_jump_if_running(FILE *out, int running, const char *target);

#endif
