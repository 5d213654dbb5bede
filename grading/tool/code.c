#include "grading/tool/code.h"

#include "grading/tool/support.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_PARAMETERS = 2000 };

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

/* How many bytes of white space or comment start here. */
static size_t gap_length(const char *text)
{
    if (strncmp(text, "//", 2) == 0) return strcspn(text, "\n");
    if (strncmp(text, "/*", 2) != 0) return isspace((unsigned char)*text) ? 1 : 0;
    const char *end = strstr(text + 2, "*/");
    return end ? (size_t)(end + 2 - text) : strlen(text);
}

/* A string is taken whole, as it may hold what looks like a comment. */
static size_t piece_length(const char *text)
{
    if (*text != '"' && *text != '\'') return 1;
    size_t length = 1;
    while (text[length] && text[length] != *text && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == *text);
}

char *bare_code(const char *source)
{
    char *code = zeroed(strlen(source) + 1, 1), *out = code;
    for (bool after_gap = false; *source;) {
        size_t gap = gap_length(source), length = gap ? gap : piece_length(source);
        if (!gap && after_gap && out > code && is_in_word(out[-1]) && is_in_word(*source))
            *out++ = ' ';
        if (!gap) out = mempcpy(out, source, length);
        source += length;
        after_gap = gap > 0;
    }
    return code;
}

bool defines_function(const char *code, const char *name)
{
    for (const char *at = code; (at = strstr(at, name));) {
        bool starts_word = at == code || !is_in_word(at[-1]);
        at += strlen(name);
        if (!starts_word || *at != '(') continue;
        const char *start = at;
        int depth = 0;
        do depth += (*at == '(') - (*at == ')');
        while (*++at && depth > 0 && at - start < LONGEST_PARAMETERS);
        if (*at == '{' || strncmp(at, "noexcept{", 9) == 0 || strncmp(at, "try{", 4) == 0)
            return true;
    }
    return false;
}
