#include "grading/tool/newest.h"

#include "grading/tool/text.h"

#include <stdlib.h>
#include <string.h>

/* A site's zip gives its files the time of the download, so a small difference means nothing. */
enum { SAME_TIME_SECONDS = 10 };

static int compare_numbers(long long a, long long b, int slack)
{
    return (a > b + slack) - (b > a + slack);
}

/* What one name says: "x-2.cu", "x (2).cu" and "attempt 2" give 2, "final" more, "old" less. */
static int version_in(const char *name)
{
    char *parts[2];
    int version = 0;
    if (matches(name, "(-|\\(|[^a-z]v|^v|attempt[ _]?|submission[ _]?)([0-9]{1,2})\\)?(\\..*)?$",
                parts, 2)) {
        version = (int)strtol(parts[1], NULL, 10);
        free(parts[0]);
        free(parts[1]);
    }
    if (matches(name, "(^|[^a-z])(final|fixed|new|latest|resubmi[a-z]*)([^a-z]|$)", NULL, 0))
        version += 100;
    if (matches(name, "(^|[^a-z])(old|draft|backup|bak)([^a-z]|$)", NULL, 0)) version -= 100;
    return version;
}

static int version_of(const File *file)
{
    char *path = strdup(file->path), *rest = path;
    int version = 0;
    for (char *name; (name = strsep(&rest, "/"));) version += version_in(name);
    free(path);
    return version;
}

/* The best evidence comes first. A time from inside an archive is the student's own, and one from
 * outside may be the download's, so the two kinds are not compared. */
int compare_ages(const File *a, const File *b)
{
    int order = a->upload && b->upload ? compare_numbers(a->upload, b->upload, 0) : 0;
    if (!order) order = compare_numbers(a->arrived, b->arrived, SAME_TIME_SECONDS);
    if (!order && a->packed && b->packed)
        order = compare_numbers(a->written, b->written, SAME_TIME_SECONDS);
    return order ? order : compare_numbers(version_of(a), version_of(b), 0);
}
