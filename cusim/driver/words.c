#include "words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("cusim: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void add_words(Words *words, ...)
{
    va_list arguments;
    va_start(arguments, words);
    for (const char *word; (word = va_arg(arguments, const char *));) APPEND(*words, word);
    va_end(arguments);
}

void add_all(Words *words, const Words *more)
{
    for (size_t i = 0; i < more->count; i++) APPEND(*words, more->items[i]);
}
