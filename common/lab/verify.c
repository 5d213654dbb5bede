#include "common/lab/verify.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool any_wrong;

bool verify(bool right, const char *format, ...)
{
    if (right) return true;
    any_wrong = true;
    va_list arguments;
    va_start(arguments, format);
    fputs("WRONG: ", stdout);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
    return false;
}

bool verify_ints(const char *what, const int *got, const int *want, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (got[i] != want[i])
            return verify(false, "%s: element %zu is %d, not %d", what, i, got[i], want[i]);
    return true;
}

bool verify_bytes(const char *what, const void *got, const void *want, size_t count)
{
    if (count == 0 || memcmp(got, want, count) == 0) return true;
    const unsigned char *a = got, *b = want;
    size_t i = 0;
    while (a[i] == b[i]) i++;
    return verify(false, "%s: byte %zu is 0x%02x, not 0x%02x", what, i, a[i], b[i]);
}

static bool is_close(double got, double want, double tolerance)
{
    return got == want || (isfinite(want) && fabs(got - want) <= tolerance * fmax(1, fabs(want)));
}

bool verify_number(const char *what, double got, double want, double tolerance)
{
    return verify(is_close(got, want, tolerance), "%s is %.10g, not %.10g", what, got, want);
}

bool verify_floats(const char *what, const float *got, const float *want, size_t count,
                   double tolerance)
{
    for (size_t i = 0; i < count; i++)
        if (!is_close(got[i], want[i], tolerance))
            return verify(false, "%s: element %zu is %.9g, not %.9g", what, i, got[i], want[i]);
    return true;
}

int verify_exit_status(void)
{
    return any_wrong;
}
