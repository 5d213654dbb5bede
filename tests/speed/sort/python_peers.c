/* Runs peers.py, and looks its times up. */
#include "tests/speed/sort/python_peers.h"

#include "common/errors.h"
#include "common/lab/verify.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { COMMAND_NOT_FOUND = 127 };

static char report[1 << 14]; /* lines such as "torch pinned 1024 0.061" */

void run_python_peers(const size_t *sizes, size_t count)
{
    char command[1024] = "${PYTHON:-python3} tests/speed/sort/peers.py";
    for (size_t i = 0; i < count; i++) {
        size_t used = strlen(command);
        snprintf(command + used, sizeof command - used, " %zu", sizes[i]);
    }
    FILE *python = popen(command, "r"); /* NOLINT(cert-env33-c): fixed words and numbers */
    if (!python) die("cannot start a shell");
    report[fread(report, 1, sizeof report - 1, python)] = '\0';
    int status = pclose(python);
    verify(status == 0 || WEXITSTATUS(status) == COMMAND_NOT_FOUND, "peers.py failed");
}

double python_time(const char *peer, const Workload *work)
{
    char label[64];
    snprintf(label, sizeof label, "%s %s %zu ", peer, work->pinned ? "pinned" : "ordinary",
             work->row_length);
    const char *line = strstr(report, label);
    return line ? strtod(line + strlen(label), NULL) : NAN;
}
