/* Unpacks archives with grading/unpack, each into a private folder of its own. */
#ifndef GRADING_TOOL_UNPACK_H
#define GRADING_TOOL_UNPACK_H

#include <stdbool.h>

/* The limits of one archive, unpacked. */
typedef struct {
    long megabytes, files;
} Limits;

static const Limits STUDENT_LIMITS = {256, 20000}, CLASS_LIMITS = {4096, 200000};

typedef struct {
    char *folder;  /* holds whatever could be unpacked, until it is removed or the grader ends */
    char *trouble; /* why that is not everything, or NULL */
} Unpacked;

bool is_archive(const char *name);
Unpacked unpack(const char *archive, Limits limits);

#endif
