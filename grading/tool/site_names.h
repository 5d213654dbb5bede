/* The names that course sites give to what a student hands in. docs/teaching.md shows each form. */
#ifndef GRADING_TOOL_SITE_NAMES_H
#define GRADING_TOOL_SITE_NAMES_H

#include <stdbool.h>

typedef enum { NO_SITE, CANVAS, MOODLE, BLACKBOARD } Site;

typedef struct {
    Site site;
    const char *student;  /* their name; on Blackboard, "ASSIGNMENT_USERNAME" */
    const char *id;       /* empty on Blackboard */
    const char *own_name; /* the student's name for the file; empty if the site made it */
    long long upload;     /* larger for a later upload, or 0 if the site does not say */
    bool late;
} SiteName;

/* With NO_SITE, own_name is the whole name. */
SiteName read_site_name(const char *name, bool is_folder);

#endif
