/* unzip 6.0 garbles a name that a zip marks as UTF-8, if the zip also says that it was made on DOS
 * or OS/2 and has no extra field for that file. Many libraries write such zips. */
#ifndef GRADING_TOOL_ZIP_NAMES_H
#define GRADING_TOOL_ZIP_NAMES_H

#include <stdbool.h>

/* If the file is such a zip, writes a copy that names another system, and returns true. */
bool mend_zip_names(const char *path, const char *copy_path);

#endif
