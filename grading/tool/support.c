#include "grading/tool/support.h"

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

/* The array doubles each time its count reaches a power of two. */
void *with_room(void *array, int count, size_t size)
{
    if ((count & (count - 1)) == 0) array = reallocarray(array, count ? 2 * count : 1, size);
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

const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

FILE *open_to_write(const char *path)
{
    char *draft = text_of("%s.draft", path);
    FILE *file = fopen(draft, "we");
    if (!file) die("cannot write %s: %s", path, strerror(errno));
    free(draft);
    return file;
}

void close_written(FILE *file, const char *path)
{
    char *draft = text_of("%s.draft", path);
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed || rename(draft, path) != 0)
        die("cannot write %s: %s", path, strerror(errno));
    free(draft);
}

/* A failure shows in the step that needs the folder. */
void make_folders(const char *path)
{
    char *copy = text_of("%s/", path);
    for (char *slash = strchr(copy + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(copy, 0777);
        *slash = '/';
    }
    free(copy);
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
