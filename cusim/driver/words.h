/* Lists of words, for command lines; and the end of a build that cannot go on. */
#ifndef CUSIM_WORDS_H
#define CUSIM_WORDS_H

#include "cusim/runtime/base/base.h"

typedef LIST(const char *) Words;

/* Adds each word up to the NULL. */
void add_words(Words *words, ...) __attribute__((sentinel));
void add_all(Words *words, const Words *more);

void give_up(const char *format, ...) __attribute__((noreturn)) PRINTS(1);

#endif
