#include "tokens.h"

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

/* << and >> stay two tokens, as each may be a bracket. */
static int operator_length(const char *start)
{
    if (strncmp(start, "...", 3) == 0) return 3;
    if (start[1] == '=') return strchr("+-*/%&|^<>=!", *start) ? 2 : 1;
    if (start[1] == *start) return strchr(":+-&|", *start) ? 2 : 1;
    return *start == '-' && start[1] == '>' ? 2 : 1;
}

static const char *after_token(const char *start)
{
    const char *next = start;
    if (*next == '"' || *next == '\'') return after_quoted(next);
    if (!is_word_part(*next)) return next + operator_length(next);

    bool is_number = isdigit((unsigned char)*next);
    while (is_word_part(*next) ||
           (is_number && (*next == '.' || (*next == '\'' && is_word_part(next[1])))))
        next++;
    return *next == '"' && next[-1] == 'R' && next - start <= 3 ? after_raw_string(next) : next;
}

char *unquote(const char *quote)
{
    const char *end = after_quoted(quote) - 1;
    char *plain = zeroed((size_t)(end - quote) + 1), *to = plain;
    for (const char *next = quote + 1; next < end; next++) {
        unsigned code;
        int digits;
        if (*next == '\\' && isdigit((unsigned char)next[1])) {
            for (code = 0, digits = 0; digits < 3 && isdigit((unsigned char)next[1]); digits++)
                code = 8 * code + (unsigned)(*++next - '0');
            *to++ = (char)code;
        } else {
            *to++ = *next == '\\' ? *++next : *next;
        }
    }
    return plain;
}

/* Only a file's first line mark tells whether it is a system header: later ones also say so of the
 * macros that it takes from one. */
static int find_file(Tokens *tokens, const char *quoted, int length, bool is_library)
{
    for (size_t i = tokens->files.count; i-- > 0;) {
        const SourceFile *file = &tokens->files.items[i];
        if (file->quoted_length == length && memcmp(file->quoted, quoted, (size_t)length) == 0)
            return (int)i;
    }
    APPEND(tokens->files, (SourceFile){quoted, length, unquote(quoted), is_library, false});
    return (int)tokens->files.count - 1;
}

/* # 12 "file.cu" 3 says where the next line is from; the 3 marks a system header. */
static const char *read_directive(Tokens *tokens, const char *start, Token *position)
{
    const char *end = start + strcspn(start, "\n");
    char *next;
    long line = strtol(start + 1, &next, 10);
    if (next == start + 1 || next >= end || next[0] != ' ' || next[1] != '"') return end;
    position->line = (int)MIN(MAX(line, 0), 1 << 30) - 1;
    const char *quoted = next + 1, *flags = after_quoted(quoted);
    position->file = find_file(tokens, quoted, (int)(flags - quoted),
                               flags < end && memchr(flags, '3', (size_t)(end - flags)));
    return MAX(flags, end);
}

static void pair_brackets(Tokens *tokens)
{
    LIST(int) open = {0};
    for (int i = 0; i < tokens->count; i++) {
        Token *next = &tokens->items[i];
        char c = *next->start;
        if (c == '(' || c == '[' || c == '{') APPEND(open, i);
        if ((c == ')' || c == ']' || c == '}') && open.count > 0) {
            next->partner = open.items[--open.count];
            tokens->items[next->partner].partner = i;
        }
        if (c == '_' && token_among(tokens, i, MARKS)) token_file(tokens, i)->has_marks = true;
    }
    free(open.items);
}

Tokens tokens_read(const char *source)
{
    Tokens tokens = {0};
    LIST(Token) list = {0};
    Token position = {.gap = source, .line = 1, .partner = -1, .function = -1};
    position.file = find_file(&tokens, "\"<none>\"", 8, false);
    for (const char *next = source; list.count == 0 || position.length > 0;) {
        if (*next == '#' && (next == source || next[-1] == '\n')) {
            next = read_directive(&tokens, next, &position);
        } else if (isspace((unsigned char)*next)) {
            position.line += *next++ == '\n';
        } else {
            position.start = next;
            position.is_word = is_word_part(*next) && !isdigit((unsigned char)*next);
            if (*next) next = after_token(next);
            position.length = (int)(next - position.start);
            APPEND(list, position);
            for (const char *inside = position.start; inside < next; inside++)
                position.line += *inside == '\n';
            position.gap = next;
        }
    }
    tokens.items = list.items;
    tokens.count = (int)list.count;
    pair_brackets(&tokens);
    return tokens;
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
    for (size_t i = 0; i < tokens->files.count; i++) free(tokens->files.items[i].name);
    free(tokens->files.items);
    free(tokens->items);
}

Token *token(const Tokens *tokens, int index)
{
    return &tokens->items[index >= 0 && index < tokens->count ? index : tokens->count - 1];
}

SourceFile *token_file(const Tokens *tokens, int index)
{
    return &tokens->files.items[token(tokens, index)->file];
}

bool tokens_equal(const Tokens *tokens, int a, int b)
{
    const Token *one = token(tokens, a), *other = token(tokens, b);
    return one->length == other->length &&
           memcmp(one->start, other->start, (size_t)one->length) == 0;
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

/* +1 for a < that opens, and -1 for a > that closes. Only the compiler can tell `a < b` from a
 * template for sure, so `by_spacing` guesses from how it is written. */
static int angle_step(const Tokens *tokens, int index, bool by_spacing)
{
    const Token *at = token(tokens, index);
    if (at->length != 1) return 0;
    if (*at->start != '<') return -(*at->start == '>');
    bool is_spaced = at->gap < at->start && at->start[1] == ' ';
    return token(tokens, index - 1)->is_word && at->start[1] != '<' && !(by_spacing && is_spaced);
}

static int angle_partner(const Tokens *tokens, int index, bool by_spacing)
{
    int step = token_is(tokens, index, "<") ? 1 : -1, depth = 1;
    for (int i = index + step; i >= 0 && i < tokens->count; i += step) {
        int partner = tokens->items[i].partner;
        bool is_body = step > 0 && token_is(tokens, i, "{") && token_is(tokens, i - 1, ")");
        if (token_is(tokens, i, ";") || is_body || (partner >= 0 && (partner - i) * step < 0))
            break;
        if (partner >= 0) i = partner;
        depth += step * angle_step(tokens, i, by_spacing);
        if (depth == 0) return i;
    }
    return -1;
}

int token_partner(const Tokens *tokens, int index)
{
    if (!token_among(tokens, index, " < > ")) return token(tokens, index)->partner;
    int partner = angle_partner(tokens, index, false);
    return partner >= 0 ? partner : angle_partner(tokens, index, true);
}

int after_attribute(const Tokens *tokens, int index)
{
    bool has_brackets = token_is(tokens, index, "[") && token_is(tokens, index + 1, "[");
    bool has_name = token_is(tokens, index + 1, "(") &&
                    token_among(tokens, index,
                                " __attribute__ __attribute alignas __declspec __launch_bounds__ ");
    if (!has_brackets && !has_name) return index;
    return MAX(index, token_partner(tokens, index + has_name)) + 1;
}

int find_outside_brackets(const Tokens *tokens, int index, const char *words)
{
    for (; index < tokens->count - 1 && !token_among(tokens, index, words); index++) {
        int partner = token(tokens, index)->partner;
        if (partner >= 0 && partner < index) break;
        index = MAX(index, partner);
    }
    return MIN(index, tokens->count - 1);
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
