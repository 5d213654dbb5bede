/* `make grade`: grades the learner's own files.
 *
 *     grade [--list]       with the variables EX, SEED, TAP, FROM, JOBS and TIME_LIMIT
 *
 * --list prints each chosen exercise's name, file and folder, for the scripts in grading/. */
#include "grading/tool/grader.h"

#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Attempt *attempts;
static int count;
static long seed;

/* A solution opens with a comment on why it works. A handout has no solutions. */
static void explain_solution(const Exercise *exercise)
{
    size_t length;
    char *path = text_of("%s/solution.cu", exercise->folder), *text = read_file(path, &length);
    char *end = text ? strstr(text, " */") : NULL;
    if (end) {
        *end = '\0';
        printf("\n");
        for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
            printf("  %s\n", line + strspn(line, "/* "));
        printf("\nOur solution: %s\n", path);
    }
    free(path);
    free(text);
}

static void show(int i)
{
    const Exercise *exercise = attempts[i].exercise;
    if (setting("TAP")) {
        report_tap(stdout, &attempts[i], i + 1);
    } else if (count > 1) {
        report_line(stdout, &attempts[i]);
    } else {
        report_detail(stdout, &attempts[i]);
        if (attempts[i].passed)
            explain_solution(exercise);
        else
            printf("\nEdit %s. Stuck? make hint EX=%s\n", exercise->file, exercise->name);
    }
    fflush(stdout);
}

/* Results are shown as they come, but in order. */
static void grade_and_show(int i)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static int shown;
    Attempt attempt = attempts[i];
    grade_attempt(&attempt, seed);
    pthread_mutex_lock(&lock);
    attempts[i] = attempt;
    while (shown < count && attempts[shown].summary) show(shown++);
    pthread_mutex_unlock(&lock);
}

static void suggest_next(void)
{
    for (int i = 0; i < count; i++) {
        if (attempts[i].passed) continue;
        printf("next: make grade EX=%s, or make watch\n", attempts[i].exercise->name);
        return;
    }
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    bool list = argc == 2 && strcmp(argv[1], "--list") == 0;
    if (argc > 1 && !list) die("usage: [EX=NAMES] [SEED=N] [TAP=1] [FROM=FOLDER] grade [--list]");
    Exercise *exercises = choose_exercises(&count);
    attempts = zeroed(count, sizeof *attempts);
    for (int i = 0; i < count; i++) {
        attempts[i] = (Attempt){.exercise = &exercises[i], .answer = exercises[i].file};
        if (list) printf("%s %s %s\n", exercises[i].name, exercises[i].file, exercises[i].folder);
    }
    if (list) return 0;

    const char *from = setting("FROM");
    if (from && access(from, R_OK) != 0) die("cannot read FROM=%s", from);
    if (from) find_answers(from, exercises, count, attempts);
    if (!setting("ARENA")) setenv("KIT", get_current_dir_name(), 1);
    seed = choose_seed();

    if (setting("TAP")) printf("TAP version 13\n1..%d\n# ", count);
    printf("seed %ld: add SEED=%ld to get the same inputs again\n", seed, seed);
    fflush(stdout);
    run_in_parallel(count, grade_and_show);
    if (setting("TAP"))
        printf("# ");
    else if (count > 1)
        suggest_next();
    report_score(stdout, attempts, count);
    return points_won(attempts, count) == points_possible(attempts, count) ? ALL_PASSED
                                                                           : SOME_FAILED;
}
