/* Finds the students in a class's download, and what each of them handed in. */
#ifndef GRADING_TOOL_STUDENTS_H
#define GRADING_TOOL_STUDENTS_H

#include "grading/tool/attempt.h"
#include "grading/tool/site_names.h"

typedef struct {
    const char *name, *id; /* the ID may be empty */
    Site site;             /* whose ID it is */
    char **paths;          /* files, folders and archives; none if they handed in nothing */
    int path_count;
    char *note;        /* for the instructor, or NULL */
    int roster_row;    /* 0 if there is none */
    char *label;       /* names their report */
    Attempt *attempts; /* one for each chosen exercise */
    int graded_count;
} Student;

typedef struct {
    Student *items;
    int count;
    const char *assignment; /* its title, if the download gives it */
} Students;

/* The download is a zip or a folder. No archive that it unpacks is removed until the grader ends.
 */
Students find_students(const char *download, Exercises exercises);

#endif
