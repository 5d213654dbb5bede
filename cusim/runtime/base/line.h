/* Lines of the user's source files. The driver and the runtime both name them in their reports. */
#ifndef CUSIM_BASE_LINE_H
#define CUSIM_BASE_LINE_H

typedef struct {
    const char *file;
    int line;
} Line;

/* Without its indent and its end, in new memory, or NULL if the source cannot be read. */
char *line_text(Line line);

/* From the root, and without `.` or `..`, so that two names for a file compare equal. The result is
 * in new memory. */
char *absolute_path(const char *path);

#endif
