/* Small helpers: errors, strings, files, settings and threads. */
#include "grading/tool/grader.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>

void die(const char *format, ...)
{
    char message[16384];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "error: %s\n", message);
    exit(CANNOT_GRADE);
}

char *text_of(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) die("out of memory");
    va_end(arguments);
    return text;
}

void *zeroed(size_t count, size_t size)
{
    void *array = calloc(count ? count : 1, size);
    if (!array) die("out of memory");
    return array;
}

char *read_file(const char *path, size_t *length)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rbe") : NULL;
    if (!file) return NULL;
    char *bytes = zeroed(status.st_size + 1, 1);
    *length = fread(bytes, 1, status.st_size, file);
    fclose(file);
    return bytes;
}

bool same_contents(const char *a, const char *b)
{
    struct stat a_status, b_status;
    if (stat(a, &a_status) != 0 || stat(b, &b_status) != 0) return false;
    if (a_status.st_size != b_status.st_size) return false;
    size_t a_length, b_length;
    char *a_bytes = read_file(a, &a_length), *b_bytes = read_file(b, &b_length);
    bool same = a_bytes && b_bytes && a_length == b_length && !memcmp(a_bytes, b_bytes, a_length);
    free(a_bytes);
    free(b_bytes);
    return same;
}

const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

long number_setting(const char *name, long min, long max, long otherwise)
{
    const char *text = setting(name);
    if (!text) return otherwise;
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < min || number > max)
        die("%s must be a whole number from %ld to %ld, not \"%s\"", name, min, max, text);
    return number;
}

long choose_seed(void)
{
    unsigned fresh;
    if (getentropy(&fresh, sizeof fresh) != 0) die("no random seed: %s", strerror(errno));
    return number_setting("SEED", 0, UINT_MAX, fresh % 1000000000);
}

static struct {
    void (*job)(int);
    int count;
    atomic_int next;
} queue;

static void *work_through_queue(void *unused)
{
    for (int i = queue.next++; i < queue.count; i = queue.next++) queue.job(i);
    return unused;
}

void run_in_parallel(int count, void (*job)(int))
{
    cpu_set_t cores;
    int core_count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    long workers = number_setting("JOBS", 1, 256, core_count < 256 ? core_count : 256);
    pthread_t threads[256];
    queue.job = job;
    queue.count = count;
    queue.next = 0;
    for (int i = 0; i < workers; i++)
        if (pthread_create(&threads[i], NULL, work_through_queue, NULL) != 0)
            die("cannot start %ld workers. Ask for fewer with JOBS=N.", workers);
    for (int i = 0; i < workers; i++) pthread_join(threads[i], NULL);
}

FILE *open_to_write(const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file) die("cannot write %s: %s", path, strerror(errno));
    return file;
}

void close_written(FILE *file, const char *path)
{
    if (ferror(file) | fclose(file)) die("cannot write %s: %s", path, strerror(errno));
}
