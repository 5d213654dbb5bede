/* Runs a command as a user would, for the tests of whole programs. */
#include "tests/support/test.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

Outcome shell(const char *format, ...)
{
    static char *output;
    static size_t capacity;
    char *command, *merged;

    va_list arguments;
    va_start(arguments, format);
    ck_assert_int_ge(vasprintf(&command, format, arguments), 0);
    va_end(arguments);
    ck_assert_int_ge(asprintf(&merged, "exec 2>&1 </dev/null; %s", command), 0);

    FILE *pipe = popen(merged, "r");
    ck_assert_ptr_nonnull(pipe);
    ssize_t length = getdelim(&output, &capacity, '\0', pipe);
    int status = pclose(pipe);
    free(command);
    free(merged);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     length > 0 ? output : ""};
}
