#include "host_variables.h"

/* The first of `words` in a declaration, or else the = or ; that ends its head. */
static int end_of_words(const Tokens *tokens, Span declaration, const char *words)
{
    int found = find_outside_brackets(tokens, declaration.first, words);
    return MIN(found, find_outside_brackets(tokens, declaration.first, " = ; "));
}

void keep_host_variables(Source *source)
{
    Tokens *tokens = &source->tokens;
    for (size_t i = 0; i < source->globals.count; i++) {
        Span global = source->globals.items[i];
        int end = end_of_words(tokens, global, " const constexpr" MARKS);
        if (token_is(tokens, global.first, "static") && token_among(tokens, end, " = ; "))
            insert_after(tokens, global.first, " __attribute__((used))");
    }
}

bool is_host_table(const Source *source, const char *name)
{
    const Tokens *tokens = &source->tokens;
    for (size_t i = 0; i < source->globals.count; i++) {
        int end = end_of_words(tokens, source->globals.items[i], " [ constexpr" MARKS);
        if (token_is(tokens, end, "[") && token_is(tokens, end - 1, name)) return true;
    }
    return false;
}
