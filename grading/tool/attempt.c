/* Grades one answer: copies it into a work folder, builds it there, runs it, and judges the run.
 *
 * Under grading/with-guards the folder is a fresh one in $ARENA. A learner's own is kept in build/,
 * so that an answer that has not changed is not compiled again. */
#include "grading/tool/grader.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_ANSWER = 256 * 1024, BUILD_SECONDS = 40, RUN_SECONDS = 8 };

/* Exit statuses: of the simulator, of grading/confine and of grading/build-answer. */
enum { REPORTED = 66, TIMED_OUT = 124, NO_GUARDS = 125, REFUSED = 3 };

static void fail(Attempt *attempt, const char *summary, const char *output, const char *advice)
{
    bool open_line = *output && output[strlen(output) - 1] != '\n';
    attempt->summary = summary;
    attempt->output =
        text_of("%s%s%s%s", output, open_line ? "\n" : "", advice, *advice ? "\n" : "");
}

/* A failure shows in the step that needs the result. */
static void run_tool(char *tool, char *option, char *path)
{
    free(run_process((char *[]){tool, option, path, NULL}, "").output);
}

/* The copy keeps the exercise's path, so that reports name the file that the learner knows. It
 * drops what Windows editors add: a byte order mark, and carriage returns. */
static void copy_answer(const Attempt *attempt, const char *work)
{
    char *folder = text_of("%s/%s/exercises", work, attempt->exercise->chapter);
    char *path = text_of("%s/%s", work, attempt->exercise->file);
    size_t length;
    char *bytes = read_file(attempt->answer, &length);
    if (!bytes) die("cannot read %s: %s", attempt->answer, strerror(errno));

    run_tool("mkdir", "-p", folder);
    FILE *copy = open_to_write(path);
    for (size_t i = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < length; i++)
        if (bytes[i] != '\r' || bytes[i + 1] != '\n') fputc(bytes[i], copy);
    close_written(copy, path);
    free(bytes);
    free(path);
    free(folder);
}

static Process run_confined(char *work, long seconds, char *program, char *argument,
                            const char *secret)
{
    char limit[24];
    snprintf(limit, sizeof limit, "%ld", seconds);
    Process process =
        run_process((char *[]){"grading/confine", work, limit, program, argument, NULL}, secret);
    if (process.status == NO_GUARDS) die("the guards could not be set up:\n%s", process.output);
    return process;
}

static bool ran_out_of_time(Process process)
{
    return process.status == TIMED_OUT || process.status == 128 + SIGXCPU;
}

static bool build(Attempt *attempt, char *work)
{
    char *script = text_of("%s/grading/build-answer", setting("KIT"));
    Process built = run_confined(work, BUILD_SECONDS, script, attempt->exercise->file, "");
    if (ran_out_of_time(built))
        fail(attempt, "does not compile", built.output, "The compiler ran out of time.");
    else if (built.status != 0)
        fail(attempt, built.status == REFUSED ? "not allowed" : "does not compile", built.output,
             "");
    free(built.output);
    free(script);
    attempt->build_failed = built.status != 0;
    return built.status == 0;
}

static void judge(Attempt *attempt, Process run, bool reached_the_end)
{
    const char *output = run.output;
    if (run.status == 0 && reached_the_end) {
        attempt->passed = true;
        attempt->summary = "passed";
        attempt->output = text_of("%s", "");
    } else if (run.status == 0) {
        fail(attempt, "exited early", output, "The program ended before the checks did.");
    } else if (run.status == REPORTED) {
        fail(attempt, "the simulator found a bug", output, "");
    } else if (ran_out_of_time(run)) {
        fail(attempt, "ran out of time", output,
             "Stopped at the time limit. Does a loop never end?");
    } else if (run.status == 128 + SIGXFSZ) {
        fail(attempt, "too much output", output, "Stopped for writing too much.");
    } else if (run.status > 128) {
        fail(attempt, "crashed", output, strsignal(run.status - 128));
    } else {
        fail(attempt, "failed a check", output, "");
    }
}

static bool cut_out(char *text, const char *part)
{
    size_t length = strlen(part);
    bool found = false;
    for (; (text = strstr(text, part)); found = true)
        memmove(text, text + length, strlen(text + length) + 1);
    return found;
}

/* Leaves out the course's own path, and the sizes that were tried without trouble. */
static void shorten(char *output)
{
    char *here = get_current_dir_name(), *prefix = text_of("%s/", here);
    cut_out(output, prefix);
    free(prefix);
    free(here);
    char *line = output, *end;
    while ((end = strchr(line, '\n'))) {
        if (strncmp(line, "trying ", 7) == 0 && strncmp(end + 1, "trying ", 7) == 0)
            memmove(line, end + 1, strlen(end));
        else
            line = end + 1;
    }
}

/* grading/harness/main.c explains the password. */
static void run(Attempt *attempt, char *work, long seed)
{
    unsigned long long bits[2];
    if (getentropy(bits, sizeof bits) != 0) die("no random password: %s", strerror(errno));
    char *password = text_of("%016llx%016llx", bits[0], bits[1]), *argument = text_of("%ld", seed);

    long seconds = number_setting("TIME_LIMIT", 1, 600, RUN_SECONDS);
    Process process = run_confined(work, seconds, "./suite", argument, password);
    bool reached_the_end = cut_out(process.output, password);
    shorten(process.output);
    judge(attempt, process, reached_the_end);
    free(process.output);
    free(argument);
    free(password);
}

static void build_and_run(Attempt *attempt, long seed)
{
    const char *arena = setting("ARENA");
    char *work = arena ? text_of("%s/work-XXXXXX", arena)
                       : text_of("build/grading/work/%s", attempt->exercise->name);
    if (arena && !mkdtemp(work)) die("cannot make a folder in %s: %s", arena, strerror(errno));
    if (!arena) run_tool("mkdir", "-p", work);

    /* `make watch` and `make grade` may be running at once. */
    int lock = open(work, O_RDONLY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    copy_answer(attempt, work);
    if (build(attempt, work)) run(attempt, work, seed);
    close(lock);
    if (arena) run_tool("rm", "-rf", work);
    free(work);
}

void grade_attempt(Attempt *attempt, long seed)
{
    struct stat file;
    if (!attempt->answer || stat(attempt->answer, &file) != 0 || !S_ISREG(file.st_mode))
        fail(attempt, "missing", "", "There is no file for this exercise.");
    else if (access(attempt->answer, R_OK) != 0)
        fail(attempt, attempt->note = "cannot be read", "", "The file's permissions forbid it.");
    else if (file.st_size > LARGEST_ANSWER)
        fail(attempt, "too large", "", "The file is larger than the limit of 256 KiB.");
    else
        build_and_run(attempt, seed);

    if (!attempt->passed && attempt->answer &&
        same_contents(attempt->answer, attempt->exercise->starter))
        attempt->summary = "not started";
}
