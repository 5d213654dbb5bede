#include "grading/tool/site_names.h"

#include "grading/tool/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* "Ann Lee_17_assignsubmission_file", then the file's name unless this is a folder. Some sites
 * shorten a folder's name to "Ann Lee_17". */
static bool read_moodle(const char *name, bool is_folder, SiteName *result)
{
    char *parts[4] = {[2] = "", [3] = ""};
    if (!matches(name, "^(.*)_([0-9]+)_assignsubmission_([a-z]+)_?(.*)$", parts, 4) &&
        !(is_folder && matches(name, "^([^_]+ [^_]+)_([0-9]+)_?$", parts, 2)))
        return false;
    *result = (SiteName){MOODLE, parts[0], parts[1], parts[3], 0, false};
    return true;
}

/* "Lab 3_alee_attempt_2026-03-02-14-05-09", then "_" and the file's name, or ".txt" for the
 * receipt that Blackboard writes. */
static bool read_blackboard(const char *name, SiteName *result)
{
    char *parts[5];
    if (!matches(name, "^(.*)_attempt_([0-9]{4}(-[0-9]{2}){5})(_(.*)|\\.txt)?$", parts, 5))
        return false;
    *result = (SiteName){BLACKBOARD, parts[0], "", parts[4], 0, false};
    for (const char *at = parts[1]; *at; at++)
        if (isdigit(*at)) result->upload = 10 * result->upload + (*at - '0');
    return true;
}

/* "leeann_LATE_17_4051_" and the file's name: the student's number, then the file's. Canvas takes
 * spaces out of the student's name, and any number between underscores. Typed text and links have
 * no file number. In anonymous grading, "anon_Xy3Zq" stands for both name and number. */
#define CANVAS_NAME "([^_ ]*(_[^_ ]*[^_ 0-9][^_ ]*)*)"
#define CANVAS_FILE "_(([0-9]{1,18})_(.+)|text\\.html|link\\.html)$"

static bool read_canvas(const char *name, SiteName *result)
{
    char *parts[6];
    if (!matches(name, "^((LATE_)?anon)_([a-z0-9]{5})" CANVAS_FILE, parts, 6) &&
        !matches(name, "^" CANVAS_NAME "_([0-9]+)" CANVAS_FILE, parts, 6))
        return false;
    char *student = parts[0];
    bool late_first = strncmp(student, "LATE_", 5) == 0, late_last = ends_with(student, "_LATE");
    if (late_last) student[strlen(student) - 5] = '\0';
    *result = (SiteName){.site = CANVAS,
                         .student = late_first ? student + 5 : student,
                         .id = parts[2],
                         .own_name = *parts[5] ? parts[5] : parts[3],
                         .upload = strtoll(parts[4], NULL, 10),
                         .late = late_first || late_last};
    return true;
}

SiteName read_site_name(const char *raw_name, bool is_folder)
{
    char *name = printable_name(raw_name);
    SiteName result = {NO_SITE, "", "", name, 0, false};
    if (!strchr(name, '_')) return result;
    if (read_moodle(name, is_folder, &result) || read_blackboard(name, &result) ||
        (!is_folder && read_canvas(name, &result)))
        free(name);
    return result;
}
