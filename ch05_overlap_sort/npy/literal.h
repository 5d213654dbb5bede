/* Reads the few Python literals that a .npy header holds. The first error sticks, and from then on
 * every call finds nothing, so a caller need only look for an error at the end. */
#ifndef CH05_NPY_LITERAL_H
#define CH05_NPY_LITERAL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *next, *end;
    const char *error;
} Reader;

void reader_fail(Reader *reader, const char *error);
void reader_skip_spaces(Reader *reader);

/* Steps over `word` if it comes next. If it does not, one says so and the other fails. */
bool reader_accept(Reader *reader, const char *word);
void reader_expect(Reader *reader, const char *word);

/* Returns a reader of what stands between the quotes. */
Reader read_string(Reader *reader);

/* Reads a tuple such as (3, 4), and returns the product. `shape` holds NPY_MOST_DIMENSIONS. */
size_t read_shape(Reader *reader, size_t *shape, size_t *dimensions);

/* Reads a dtype, plain or structured, and returns the size of one item. */
size_t read_dtype(Reader *reader);

/* Fails if the product is more than any file could hold. */
size_t checked_product(Reader *reader, size_t a, size_t b);

#endif
