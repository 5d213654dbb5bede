#include "grading/tool/process.h"

#include "grading/tool/support.h"
#include "grading/tool/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* A compiler's first lines matter most, and a program's last. */
enum { KEPT_AT_EACH_END = 4000, SECRET_FD = 3 };

static char *read_part(int file, off_t from, size_t length)
{
    char *text = zeroed(length + 1, 1);
    ssize_t got = pread(file, text, length, from);
    make_printable(text, got > 0 ? got : 0);
    return text;
}

static char *read_both_ends(int file)
{
    off_t size = lseek(file, 0, SEEK_END), left_out = size - 2L * KEPT_AT_EACH_END;
    if (left_out <= 0) return read_part(file, 0, size);
    char *head = read_part(file, 0, KEPT_AT_EACH_END);
    char *tail = read_part(file, size - KEPT_AT_EACH_END, KEPT_AT_EACH_END);
    char *text = text_of("%s\n[%ld bytes left out]\n%s", head, (long)left_out, tail);
    free(head);
    free(tail);
    return text;
}

/* The child gets no terminal and no open file of ours, and is told if the grader is stopped. */
static void become(char *const command[], int output, int secret)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    dup2(secret, SECRET_FD);
    fcntl(SECRET_FD, F_SETFD, 0);
    for (int other = SECRET_FD + 1; other < 1024; other++) close(other);
    execvp(command[0], command);
    _exit(125);
}

Process run_process(char *const command[], const char *secret)
{
    int output = memfd_create("output", MFD_CLOEXEC), ends[2], status;
    if (output < 0 || pipe2(ends, O_CLOEXEC) != 0 || write(ends[1], secret, strlen(secret)) < 0)
        die("cannot prepare to run %s: %s", command[0], strerror(errno));
    close(ends[1]);

    pid_t child = fork();
    if (child == 0) become(command, output, ends[0]);
    if (child < 0 || waitpid(child, &status, 0) < 0)
        die("cannot run %s: %s", command[0], strerror(errno));

    Process process = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                       read_both_ends(output)};
    close(output);
    close(ends[0]);
    return process;
}

void remove_folder(const char *path)
{
    free(run_process((char *[]){"rm", "-rf", "--", (char *)path, NULL}, "").output);
}
