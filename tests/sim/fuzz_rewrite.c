/* What must hold of the rewriter for any text at all. libFuzzer calls this (`make fuzz-cusim`), and
 * so does test_rewrite.c. */
#include "cusim/driver/rewrite.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static size_t line_ends(const char *text)
{
    size_t count = 0;
    for (; *text; text++) count += *text == '\n';
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *source = strndup((const char *)data, size), *result, *messages;
    size_t result_size, messages_size;
    FILE *out = open_memstream(&result, &result_size),
         *log = open_memstream(&messages, &messages_size);
    Source read = source_read(source, (Settings){.is_cuda = true, .home = "/home"}, log);
    rewrite(&read, out);
    int errors = read.errors;
    source_free(&read);
    fclose(out);
    fclose(log);

    strrchr(result, '#')[-1] = '\0'; /* the table of sources follows the last line mark */
    if ((errors > 0) != (messages_size > 0)) abort();
    if (line_ends(result) != line_ends(source) && !strchr(source, '"') && !strchr(source, '\''))
        abort();
    bool is_plain = !strstr(source, "__") && !strstr(source, "cu") && !strstr(source, "static") &&
                    !strpbrk(source, "<{");
    if (is_plain && strcmp(source, result) != 0) abort();
    free(source);
    free(result);
    free(messages);
    return 0;
}
