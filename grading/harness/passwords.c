/* How a verdict reaches the grader. The learner's code is part of this program, and can print
 * anything or exit with any status, so neither counts. The grader sends random passwords, and an
 * answer has earned what comes back:
 *
 *     PASSWORD            for the whole exercise
 *     PASSWORD STAGE      a line for each stage that has points
 *
 * Each stage has its own, so that seeing one come back is no help in forging the next. */
#include "grading/harness/internal.h"

#include <unistd.h>

enum { PASSWORD_FD = 3, MOST_LINES = 32 };

static char sent[4096];
static struct {
    const char *password, *stage;
} lines[MOST_LINES];

static void take_passwords(void)
{
    if (read(PASSWORD_FD, sent, sizeof sent - 1) <= 0) return;
    close(PASSWORD_FD);
    char *rest = sent;
    for (int i = 0; rest && i < MOST_LINES - 1; i++) {
        char *line = strsep(&rest, "\n");
        lines[i].password = strsep(&line, " ");
        lines[i].stage = line;
    }
}

/* This runs before any constructor, so the pipe is empty before the learner's code can look. */
__attribute__((section(".preinit_array"), used)) static void (*run_first)(void) = take_passwords;

static void return_password(int line)
{
    if (lines[line].password) fputs(lines[line].password, stdout);
    fflush(stdout);
}

const char *scored_stage(int index)
{
    return lines[1 + index].stage;
}

void return_stage_password(int index)
{
    return_password(1 + index);
}

void return_whole_password(void)
{
    return_password(0);
}
