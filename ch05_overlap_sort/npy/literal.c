/* A recursive-descent reader of strings, shapes and dtypes. */
#include "ch05_overlap_sort/npy/literal.h"

#include "ch05_overlap_sort/npy/header.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

enum { MOST_NESTING = 32 };

static const char malformed[] = "its header is malformed";
static const char too_large[] = "its shape or dtype is impossibly large";
static const size_t largest = SIZE_MAX >> 4;

void reader_fail(Reader *reader, const char *error)
{
    if (!reader->error) reader->error = error;
    reader->next = reader->end;
}

static unsigned char peek(const Reader *reader)
{
    return reader->next < reader->end ? (unsigned char)*reader->next : '\0';
}

void reader_skip_spaces(Reader *reader)
{
    while (isspace(peek(reader))) reader->next++;
}

bool reader_accept(Reader *reader, const char *word)
{
    reader_skip_spaces(reader);
    size_t length = strlen(word);
    if ((size_t)(reader->end - reader->next) < length || memcmp(reader->next, word, length) != 0)
        return false;
    reader->next += length;
    return true;
}

void reader_expect(Reader *reader, const char *word)
{
    if (!reader_accept(reader, word)) reader_fail(reader, malformed);
}

size_t checked_product(Reader *reader, size_t a, size_t b)
{
    if (a == 0 || b <= largest / a) return a * b;
    reader_fail(reader, too_large);
    return 0;
}

static size_t read_number(Reader *reader)
{
    reader_skip_spaces(reader);
    if (!isdigit(peek(reader))) reader_fail(reader, malformed);
    size_t number = 0;
    while (isdigit(peek(reader))) {
        number = number * 10 + (size_t)(*reader->next++ - '0');
        if (number > largest) reader_fail(reader, too_large);
    }
    reader_accept(reader, "L"); /* as Python 2 wrote long numbers */
    return number;
}

Reader read_string(Reader *reader)
{
    reader_accept(reader, "u"); /* Python 2 again */
    const char *quote = peek(reader) == '"' ? "\"" : "'";
    reader_expect(reader, quote);
    Reader inside = {reader->next, reader->next, NULL};
    for (bool escaped = false; peek(reader) >= ' ' && (escaped || *reader->next != *quote);) {
        escaped = !escaped && *reader->next == '\\';
        inside.end = ++reader->next;
    }
    if (peek(reader) != (unsigned char)*quote) reader_fail(reader, malformed);
    reader_accept(reader, quote);
    return inside;
}

size_t read_shape(Reader *reader, size_t *shape, size_t *dimensions)
{
    size_t count = 1;
    *dimensions = 0;
    reader_expect(reader, "(");
    while (!reader->error && !reader_accept(reader, ")")) {
        if (*dimensions == NPY_MOST_DIMENSIONS) {
            reader_fail(reader, too_large);
            break;
        }
        shape[*dimensions] = read_number(reader);
        count = checked_product(reader, count, shape[(*dimensions)++]);
        if (!reader_accept(reader, ",") && peek(reader) != ')') reader_fail(reader, malformed);
    }
    return count;
}

/* Such as '<f8', '|S10' or '<M8[ns]': a byte order, a kind, a size, and for times a unit. */
static size_t read_plain_dtype(Reader *reader)
{
    Reader type = read_string(reader);
    if (peek(&type) && strchr("<>|=", peek(&type))) type.next++;
    unsigned char kind = peek(&type);
    if (kind == 'O') reader_fail(reader, "unsupported dtype: it holds pickled Python objects");
    if (kind) type.next++;
    size_t size = read_number(&type);
    bool complete = type.next == type.end || ((kind == 'm' || kind == 'M') && peek(&type) == '[');
    if (type.error || !complete || !strchr("biufcmMSUV", kind))
        reader_fail(reader, "unsupported dtype");
    return checked_product(reader, size, kind == 'U' ? 4 : 1);
}

/* A field is named 'name', or ('title', 'name'). */
static void skip_field_name(Reader *reader)
{
    bool titled = reader_accept(reader, "(");
    read_string(reader);
    if (!titled) return;
    reader_expect(reader, ",");
    read_string(reader);
    reader_expect(reader, ")");
}

/* A structured dtype is a list of fields, each (name, dtype) or (name, dtype, shape). Padding is
 * listed as fields too, so the sizes simply add up. */
static size_t read_nested_dtype(Reader *reader, int depth) /* NOLINT(misc-no-recursion) */
{
    if (depth > MOST_NESTING) reader_fail(reader, too_large);
    if (!reader_accept(reader, "[")) return read_plain_dtype(reader);
    size_t total = 0;
    while (!reader->error && !reader_accept(reader, "]")) {
        reader_expect(reader, "(");
        skip_field_name(reader);
        reader_expect(reader, ",");
        size_t size = read_nested_dtype(reader, depth + 1);
        size_t shape[NPY_MOST_DIMENSIONS], dimensions;
        if (reader_accept(reader, ","))
            size = checked_product(reader, size, read_shape(reader, shape, &dimensions));
        reader_expect(reader, ")");
        total += size;
        if (total > largest) reader_fail(reader, too_large);
        if (!reader_accept(reader, ",") && peek(reader) != ']') reader_fail(reader, malformed);
    }
    return total;
}

size_t read_dtype(Reader *reader)
{
    return read_nested_dtype(reader, 0);
}
