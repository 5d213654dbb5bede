/* Grades other people's code, and so runs only under grading/with-guards.
 *
 *     grade-others --class SUBMISSIONS GRADES       a folder for each student; a CSV and reports
 *     grade-others --gradescope SUBMISSION JSON     one student; Gradescope's results.json */
#include "grading/tool/grader.h"

#include <dirent.h>
#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    char *name;
    Attempt *attempts;
    int graded;
} Student;

static Exercise *exercises;
static atomic_bool *starter_tried;
static Student *students;
static int exercise_count, student_count;
static const char *destination;
static long seed;

/* A failure to compile is the student's only if the starter compiles. Each is tried just once. */
static void grade_fairly(Attempt *attempt)
{
    grade_attempt(attempt, seed);
    const Exercise *exercise = attempt->exercise;
    if (!attempt->build_failed || atomic_exchange(&starter_tried[exercise - exercises], true))
        return;
    Attempt starter = {.exercise = exercise, .answer = exercise->starter};
    grade_attempt(&starter, seed);
    if (starter.build_failed)
        die("even the starter of %s does not build here:\n%s", exercise->name, starter.output);
    free(starter.output);
}

static void add_student(char *name, const char *folder)
{
    Student *student = &students[student_count++];
    *student = (Student){name, zeroed(exercise_count, sizeof(Attempt)), 0};
    find_answers(folder, exercises, exercise_count, student->attempts);
}

/* Every student is found before any is graded, so that a bad folder costs no time. */
static void find_students(const char *submissions)
{
    struct dirent **entries;
    int count = scandir(submissions, &entries, NULL, alphasort);
    if (count < 0) die("cannot read %s: %s", submissions, strerror(errno));
    students = zeroed(count, sizeof *students);
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name, *path = text_of("%s/%s", submissions, name);
        struct stat status;
        bool is_folder = lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
        if (name[0] != '.' && strcmp(name, "__MACOSX") != 0) {
            if (is_folder)
                add_student(name, path);
            else
                fprintf(stderr, "warning: %s is not a folder, and is not graded\n", path);
        }
        free(path);
    }
    free(entries);
    if (student_count == 0) die("%s must hold a folder for each student", submissions);
}

static void write_report(const Student *student)
{
    char *path = text_of("%s/%.250s.txt", destination, student->name);
    FILE *report = open_to_write(path);
    fprintf(report, "%s\nTo repeat this run: make grade SEED=%ld\n", student->name, seed);
    for (int i = 0; i < exercise_count; i++) {
        const Attempt *attempt = &student->attempts[i];
        fputc('\n', report);
        report_detail(report, attempt);
        if (attempt->answer) fprintf(report, "  file: %s\n", attempt->answer);
        if (attempt->note) fprintf(report, "  note: %s\n", attempt->note);
    }
    fputc('\n', report);
    report_score(report, student->attempts, exercise_count);
    close_written(report, path);
    free(path);
}

static void grade_for_class(int job)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static int finished;
    Student *student = &students[job / exercise_count];
    grade_fairly(&student->attempts[job % exercise_count]);

    pthread_mutex_lock(&lock);
    if (++student->graded == exercise_count) {
        write_report(student);
        printf("[%d/%d] %s, ", ++finished, student_count, student->name);
        report_score(stdout, student->attempts, exercise_count);
        fflush(stdout);
    }
    pthread_mutex_unlock(&lock);
}

static void write_csv_row(FILE *csv, const Student *student)
{
    const Attempt *attempts = student->attempts;
    report_csv_text(csv, student->name);
    fprintf(csv, ",%d,%d", points_won(attempts, exercise_count),
            points_possible(attempts, exercise_count));
    for (int i = 0; i < exercise_count; i++) fprintf(csv, ",%d", points_won(&attempts[i], 1));
    fputs(",\"", csv);
    for (int i = 0; i < exercise_count; i++)
        if (attempts[i].note) fprintf(csv, "%s: %s. ", exercises[i].name, attempts[i].note);
    fputs("\"\r\n", csv);
}

static void grade_class(const char *submissions)
{
    find_students(submissions);
    printf("Grading %d exercises for %d students, seed %ld\n", exercise_count, student_count, seed);
    fflush(stdout);
    run_in_parallel(student_count * exercise_count, grade_for_class);

    char *path = text_of("%s/grades.csv", destination);
    FILE *csv = open_to_write(path);
    fputs("student,score,total", csv);
    for (int i = 0; i < exercise_count; i++) fprintf(csv, ",%s", exercises[i].name);
    fputs(",notes\r\n", csv);
    for (int i = 0; i < student_count; i++) write_csv_row(csv, &students[i]);
    close_written(csv, path);
    printf("Wrote %s, and a report for each student beside it.\n", path);
    free(path);
}

/* One exercise at a time, as the container is small. The file is whole after each one, in case
 * Gradescope's own time limit ends the run. */
static void grade_for_gradescope(const char *submission)
{
    Attempt *attempts = zeroed(exercise_count, sizeof *attempts);
    find_answers(submission, exercises, exercise_count, attempts);
    char *draft = text_of("%s.draft", destination);
    for (int i = 0; i < exercise_count; i++) {
        grade_fairly(&attempts[i]);
        report_line(stdout, &attempts[i]);
        FILE *json = open_to_write(draft);
        report_json(json, attempts, exercise_count, seed);
        close_written(json, draft);
        if (rename(draft, destination) != 0)
            die("cannot write %s: %s", destination, strerror(errno));
    }
    report_score(stdout, attempts, exercise_count);
    free(draft);
    free(attempts);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    if (argc != 4 || !setting("GUARD")) die("run this through `make grade-class`");
    exercises = choose_exercises(&exercise_count);
    starter_tried = zeroed(exercise_count, sizeof *starter_tried);
    seed = choose_seed();
    destination = argv[3];
    if (strcmp(argv[1], "--class") == 0)
        grade_class(argv[2]);
    else
        grade_for_gradescope(argv[2]);
    return 0;
}
