/* Preprocessed source as tokens. A token keeps the text before it (spaces, line ends and the
 * preprocessor's line marks), so edits never move a line and the compiler's messages stay right. */
#ifndef CUSIM_TOKENS_H
#define CUSIM_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct {
    const char *gap, *start; /* the gap runs up to the start */
    int length;
    bool is_word, in_system_header;
    const char *file; /* as it stands in the line mark, with its quotes */
    int file_length, line;
    char *before, *after; /* edits: text to add, and whether to leave the token out */
    bool removed;
} Token;

/* The last token is empty. Asking for one beyond either end gives that one. */
typedef struct {
    Token *items;
    int count;
} Tokens;

Tokens tokens_read(const char *source);
void tokens_write(const Tokens *tokens, FILE *out);
void tokens_free(Tokens *tokens);

Token *token(const Tokens *tokens, int index);
bool token_is(const Tokens *tokens, int index, const char *text);

/* `words` is a list with a space before and after each: " a b ". */
bool token_among(const Tokens *tokens, int index, const char *words);

/* The bracket that pairs with the one at `index`, forwards or backwards, or -1. < and > are taken
 * to enclose a template's arguments. */
int token_partner(const Tokens *tokens, int index);

/* The tokens from `first` up to `end`, on one line, in new memory. */
char *tokens_text(const Tokens *tokens, int first, int end);

void insert_before(Tokens *tokens, int index, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void insert_after(Tokens *tokens, int index, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void remove_tokens(Tokens *tokens, int first, int end);

#endif
