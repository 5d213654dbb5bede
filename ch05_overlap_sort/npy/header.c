/* Reads and writes .npy headers of versions 1, 2 and 3. Version 1 gives the dictionary's length in
 * two bytes, and the others in four. Version 3 differs from 2 only in allowing UTF-8. */
#include "ch05_overlap_sort/npy/header.h"

#include "ch05_overlap_sort/npy/literal.h"

#include <stdio.h>
#include <string.h>

enum { MAGIC_LENGTH = 6, LENGTH_AT = 8, ALIGNMENT = 64 };
enum { HAS_DTYPE = 1, HAS_ORDER = 2, HAS_SHAPE = 4, HAS_ALL = 7 };

static const char magic[] = "\x93NUMPY";
static const char truncated[] = "it is truncated: the header is incomplete";

static size_t dictionary_start(int version)
{
    return LENGTH_AT + (version == 1 ? 2 : 4);
}

const char *npy_header_length(const char *bytes, size_t size, size_t *length)
{
    if (size >= 2 && memcmp(bytes, "PK", 2) == 0) return "it is a .npz archive, not a .npy file";
    if (memcmp(bytes, magic, size < MAGIC_LENGTH ? size : MAGIC_LENGTH) != 0)
        return "it is not a .npy file";
    if (size < NPY_PREFIX) return truncated;
    int version = (unsigned char)bytes[MAGIC_LENGTH];
    if (version < 1 || version > 3 || bytes[MAGIC_LENGTH + 1] != 0)
        return "its version of the .npy format is not 1.0, 2.0 or 3.0";

    size_t start = dictionary_start(version);
    *length = start;
    for (size_t i = LENGTH_AT; i < start; i++)
        *length += (size_t)(unsigned char)bytes[i] << 8 * (i - LENGTH_AT);
    if (*length < NPY_PREFIX) return "its header is empty";
    return *length > NPY_MOST_HEADER ? "its header is longer than 64 KiB" : NULL;
}

static bool is_word(Reader text, const char *word)
{
    return (size_t)(text.end - text.next) == strlen(word) && reader_accept(&text, word);
}

static void read_dtype_entry(Reader *reader, NpyHeader *header)
{
    reader_skip_spaces(reader);
    const char *start = reader->next;
    header->item_size = read_dtype(reader);
    int length = (int)(reader->next - start);
    if (header->item_size == 0) reader_fail(reader, "unsupported dtype: its items have no bytes");
    if (length > NPY_MOST_DTYPE) reader_fail(reader, "unsupported dtype: it has too many fields");
    snprintf(header->dtype, sizeof header->dtype, "%.*s", length, start);
}

/* Returns which entry it was. */
static int read_entry(Reader *reader, NpyHeader *header)
{
    Reader name = read_string(reader);
    reader_expect(reader, ":");
    if (is_word(name, "descr")) {
        read_dtype_entry(reader, header);
        return HAS_DTYPE;
    }
    if (is_word(name, "fortran_order")) {
        header->fortran_order = reader_accept(reader, "True");
        if (!header->fortran_order) reader_expect(reader, "False");
        return HAS_ORDER;
    }
    if (!is_word(name, "shape")) reader_fail(reader, "its header has an unknown entry");
    header->count = read_shape(reader, header->shape, &header->dimensions);
    return HAS_SHAPE;
}

const char *npy_parse_header(const char *bytes, size_t size, NpyHeader *header)
{
    size_t length;
    const char *error = npy_header_length(bytes, size, &length);
    if (error) return error;
    if (size < length) return truncated;
    header->version = (unsigned char)bytes[MAGIC_LENGTH];

    Reader reader = {bytes + dictionary_start(header->version), bytes + length, NULL};
    int found = 0;
    reader_expect(&reader, "{");
    while (!reader.error && !reader_accept(&reader, "}")) {
        found |= read_entry(&reader, header);
        if (reader_accept(&reader, ",")) continue;
        reader_expect(&reader, "}");
        break;
    }
    reader_skip_spaces(&reader);
    if (reader.next != reader.end) reader_fail(&reader, "its header has text after the dictionary");
    if (found != HAS_ALL) reader_fail(&reader, "its header lacks descr, fortran_order or shape");
    if (!reader.error) checked_product(&reader, header->count, header->item_size);
    return reader.error;
}

const char *npy_shape_text(const NpyHeader *header, char text[NPY_SHAPE_TEXT])
{
    int used = sprintf(text, "(");
    for (size_t i = 0; i < header->dimensions; i++)
        used += sprintf(text + used, i ? ", %zu" : "%zu", header->shape[i]);
    sprintf(text + used, header->dimensions == 1 ? ",)" : ")");
    return text;
}

size_t npy_format_header(const NpyHeader *header, char bytes[NPY_MOST_HEADER])
{
    char shape[NPY_SHAPE_TEXT];
    size_t start = dictionary_start(header->version);
    size_t length =
        start + (size_t)snprintf(bytes + start, NPY_MOST_HEADER - start,
                                 "{'descr': %s, 'fortran_order': %s, 'shape': %s, }", header->dtype,
                                 header->fortran_order ? "True" : "False",
                                 npy_shape_text(header, shape));
    while ((length + 1) % ALIGNMENT != 0) bytes[length++] = ' ';
    bytes[length++] = '\n';

    memcpy(bytes, magic, MAGIC_LENGTH);
    bytes[MAGIC_LENGTH] = (char)header->version;
    bytes[MAGIC_LENGTH + 1] = 0;
    for (size_t i = LENGTH_AT; i < start; i++)
        bytes[i] = (char)((length - start) >> 8 * (i - LENGTH_AT));
    return length;
}
