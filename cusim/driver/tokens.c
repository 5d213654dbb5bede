#include "tokens.h"

#include "cusim/runtime/base/base.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool is_word_part(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 128;
}

static const char *after_quoted(const char *next)
{
    char quote = *next++;
    while (*next && *next != quote && *next != '\n') next += *next == '\\' && next[1] ? 2 : 1;
    return *next == quote ? next + 1 : next;
}

/* R"tag(anything)tag" */
static const char *after_raw_string(const char *quote)
{
    size_t tag = strcspn(quote + 1, "(");
    for (const char *next = quote + 1 + tag; (next = strchr(next, ')')); next++)
        if (strncmp(next + 1, quote + 1, tag) == 0 && next[1 + tag] == '"') return next + tag + 2;
    return quote + strlen(quote);
}

static const char *after_token(const char *start)
{
    const char *next = start;
    if (*next == '"' || *next == '\'') return after_quoted(next);
    if (strncmp(next, "::", 2) == 0 || strncmp(next, "->", 2) == 0) return next + 2;
    if (!is_word_part(*next)) return next + 1;

    bool is_number = isdigit((unsigned char)*next);
    while (is_word_part(*next) ||
           (is_number && (*next == '.' || (*next == '\'' && is_word_part(next[1])))))
        next++;
    return *next == '"' && next[-1] == 'R' && next - start <= 3 ? after_raw_string(next) : next;
}

/* # 12 "file.cu" 3 says where the next line is from; the 3 marks a system header. */
static const char *read_directive(const char *start, Token *position)
{
    const char *end = start + strcspn(start, "\n");
    char *next;
    long line = strtol(start + 1, &next, 10);
    if (next == start + 1 || next >= end || next[0] != ' ' || next[1] != '"') return end;
    position->line = (int)MIN(MAX(line, 0), 1 << 30) - 1;
    position->file = next + 1;
    const char *flags = after_quoted(position->file);
    position->file_length = (int)(flags - position->file);
    position->in_system_header = flags < end && memchr(flags, '3', (size_t)(end - flags));
    return MAX(flags, end);
}

Tokens tokens_read(const char *source)
{
    LIST(Token) list = {0};
    Token position = {.gap = source, .file = "\"\"", .file_length = 2, .line = 1};
    for (const char *next = source;;) {
        if (*next == '#' && (next == source || next[-1] == '\n')) {
            next = read_directive(next, &position);
        } else if (isspace((unsigned char)*next)) {
            position.line += *next++ == '\n';
        } else {
            position.start = next;
            position.is_word = is_word_part(*next) && !isdigit((unsigned char)*next);
            if (*next) next = after_token(next);
            position.length = (int)(next - position.start);
            APPEND(list, position);
            if (position.length == 0) return (Tokens){list.items, (int)list.count};
            for (const char *inside = position.start; inside < next; inside++)
                position.line += *inside == '\n';
            position.gap = next;
        }
    }
}

void tokens_write(const Tokens *tokens, FILE *out)
{
    for (const Token *next = tokens->items; next < tokens->items + tokens->count; next++) {
        fwrite(next->gap, 1, (size_t)(next->start - next->gap), out);
        if (next->before) fputs(next->before, out);
        if (!next->removed) fwrite(next->start, 1, (size_t)next->length, out);
        if (next->after) fputs(next->after, out);
    }
}

void tokens_free(Tokens *tokens)
{
    for (int i = 0; i < tokens->count; i++) {
        free(tokens->items[i].before);
        free(tokens->items[i].after);
    }
    free(tokens->items);
}

Token *token(const Tokens *tokens, int index)
{
    return &tokens->items[index >= 0 && index < tokens->count ? index : tokens->count - 1];
}

bool token_is(const Tokens *tokens, int index, const char *text)
{
    const Token *found = token(tokens, index);
    return *found->start == *text && strncmp(found->start, text, (size_t)found->length) == 0 &&
           text[found->length] == '\0';
}

bool token_among(const Tokens *tokens, int index, const char *words)
{
    const Token *found = token(tokens, index);
    size_t length = (size_t)found->length;
    for (const char *word = words + 1; length > 0 && *word; word += strcspn(word, " ") + 1)
        if (*word == *found->start && strncmp(word, found->start, length) == 0 &&
            word[length] == ' ')
            return true;
    return false;
}

int token_partner(const Tokens *tokens, int index)
{
    int step = token_among(tokens, index, " ( [ { < ") ? 1 : -1, depth = 0, angles = 0;
    bool is_angle = token_among(tokens, index, " < > ");
    for (int i = index; i >= 0 && i < tokens->count; i += step) {
        char c = *token(tokens, i)->start;
        depth += step * ((c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}'));
        if (depth < 0 || (is_angle && depth == 0 && c == ';')) break;
        if (is_angle && depth == 0) angles += step * ((c == '<') - (c == '>'));
        if (depth == 0 && angles == 0) return i == index ? -1 : i;
    }
    return -1;
}

char *tokens_text(const Tokens *tokens, int first, int end)
{
    char *joined;
    size_t size;
    FILE *out = open_memstream(&joined, &size);
    if (!out) out_of_memory();
    for (int i = first; i < end; i++) {
        const Token *next = token(tokens, i);
        fprintf(out, "%s%.*s", i > first && next->gap < next->start ? " " : "", next->length,
                next->start);
    }
    fclose(out);
    return joined;
}

static void append(char **edit, const char *format, va_list arguments)
{
    char *added, *old = *edit;
    if (vasprintf(&added, format, arguments) < 0) out_of_memory();
    *edit = text("%s%s", old ? old : "", added);
    free(old);
    free(added);
}

void insert_before(Tokens *tokens, int index, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append(&token(tokens, index)->before, format, arguments);
    va_end(arguments);
}

void insert_after(Tokens *tokens, int index, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append(&token(tokens, index)->after, format, arguments);
    va_end(arguments);
}

void remove_tokens(Tokens *tokens, int first, int end)
{
    for (int i = first; i < end; i++) token(tokens, i)->removed = true;
}
