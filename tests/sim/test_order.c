/* Random programs of streams, events and copies. The simulator's verdict on each must be that of
 * an oracle which knows nothing of clocks: it draws every edge that CUDA promises, and searches. */
#include "tests/support/test.h"

#include "common/lab/data.h"

#include <cusim.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STEPS = 18, STREAMS = 4, BLOCKING_STREAMS = 3, EVENTS = 2, BYTES = 2000, HOST = -1 };
enum { DEVICE_BUFFER, PINNED_BUFFER, BUFFERS };

typedef enum {
    UPLOAD,
    DOWNLOAD,
    MEMSET,
    HOST_READ,
    HOST_WRITE,
    RECORD,
    WAIT,
    SYNC_STREAM,
    SYNC_EVENT,
    SYNC_DEVICE
} Action;

typedef struct {
    Action action;
    int stream, event; /* stream 0 is the legacy default one, and the last is non-blocking */
    size_t from[BUFFERS], bytes;
} Step;

static Step steps[STEPS];
static bool before[STEPS][STEPS];

static void make_program(uint64_t seed)
{
    static const Action actions[] = {UPLOAD,     UPLOAD,     DOWNLOAD, DOWNLOAD,    MEMSET,
                                     HOST_READ,  HOST_WRITE, RECORD,   RECORD,      RECORD,
                                     WAIT,       WAIT,       WAIT,     SYNC_STREAM, SYNC_STREAM,
                                     SYNC_EVENT, SYNC_DEVICE};
    for (Step *step = steps; step < steps + STEPS; step++) {
        step->action = actions[random_below(&seed, COUNT(actions))];
        step->stream = (int)random_below(&seed, STREAMS);
        step->event = (int)random_below(&seed, EVENTS);
        step->bytes = 1 + random_below(&seed, BYTES / 4);
        for (int i = 0; i < BUFFERS; i++)
            step->from[i] = random_below(&seed, BYTES - step->bytes + 1);
    }
}

static int actor(const Step *step)
{
    bool in_stream = step->action <= MEMSET || step->action == RECORD || step->action == WAIT;
    return in_stream ? step->stream : HOST;
}

static bool streams_are_ordered(int a, int b)
{
    return a == b || (a * b == 0 && a < BLOCKING_STREAMS && b < BLOCKING_STREAMS);
}

static bool is_last_record(int record, int user)
{
    int last = user - 1;
    while (last >= 0 && (steps[last].action != RECORD || steps[last].event != steps[user].event))
        last--;
    return last == record;
}

static bool has_edge(int a, int b)
{
    int first = actor(&steps[a]);
    if (first == HOST) return true; /* nothing starts before it is issued */
    switch (steps[b].action) {
    case SYNC_DEVICE: return true;
    case SYNC_STREAM:
        return first == steps[b].stream || (steps[b].stream == 0 && first < BLOCKING_STREAMS);
    case SYNC_EVENT: return is_last_record(a, b);
    case HOST_READ:
    case HOST_WRITE: return false;
    default:
        return streams_are_ordered(first, steps[b].stream) ||
               (steps[b].action == WAIT && is_last_record(a, b));
    }
}

/* 0 for no access, 1 for a read, 2 for a write. */
static int access_to(const Step *step, int buffer)
{
    static const int table[][BUFFERS] = {
        [UPLOAD] = {2, 1},    [DOWNLOAD] = {1, 2},   [MEMSET] = {2, 0},
        [HOST_READ] = {0, 1}, [HOST_WRITE] = {0, 2}, [SYNC_DEVICE] = {0, 0}};
    return table[step->action][buffer];
}

static bool conflict(const Step *a, const Step *b)
{
    for (int i = 0; i < BUFFERS; i++)
        if (access_to(a, i) * access_to(b, i) >= 2 && a->from[i] < b->from[i] + b->bytes &&
            b->from[i] < a->from[i] + a->bytes)
            return true;
    return false;
}

/* The first step that races with an earlier one, or STEPS. */
static int oracle(void)
{
    for (int b = 0; b < STEPS; b++) {
        for (int a = b - 1; a >= 0; a--) {
            before[a][b] = has_edge(a, b);
            for (int via = a + 1; via < b; via++) before[a][b] |= before[a][via] && before[via][b];
            if (!before[a][b] && conflict(&steps[a], &steps[b])) return b;
        }
    }
    return STEPS;
}

static void run_step(const Step *step, char *device, char *pinned, cudaStream_t stream,
                     cudaEvent_t event)
{
    static char copy[BYTES];
    device += step->from[DEVICE_BUFFER];
    pinned += step->from[PINNED_BUFFER];
    switch (step->action) {
    case UPLOAD: cudaMemcpyAsync(device, pinned, step->bytes, cudaMemcpyDefault, stream); break;
    case DOWNLOAD: cudaMemcpyAsync(pinned, device, step->bytes, cudaMemcpyDefault, stream); break;
    case MEMSET: cudaMemsetAsync(device, 1, step->bytes, stream); break;
    case HOST_READ: memcpy(copy, pinned, step->bytes); break;
    case HOST_WRITE:
        for (size_t i = 0; i < step->bytes; i++) pinned[i] = 2;
        break;
    case RECORD: cudaEventRecord(event, stream); break;
    case WAIT: cudaStreamWaitEvent(stream, event, 0); break;
    case SYNC_STREAM: cudaStreamSynchronize(stream); break;
    case SYNC_EVENT: cudaEventSynchronize(event); break;
    case SYNC_DEVICE: cudaDeviceSynchronize(); break;
    }
}

/* Prints a dot after each step that it gets through. */
static void run_program(void)
{
    void *device, *pinned;
    cudaStream_t streams[STREAMS] = {0};
    cudaEvent_t events[EVENTS];
    cudaMalloc(&device, BYTES);
    cudaMallocHost(&pinned, BYTES);
    for (int i = 1; i < STREAMS; i++) cudaStreamCreateWithFlags(&streams[i], i >= BLOCKING_STREAMS);
    for (int i = 0; i < EVENTS; i++) cudaEventCreate(&events[i]);
    for (const Step *step = steps; step < steps + STEPS; step++) {
        run_step(step, device, pinned, streams[step->stream], events[step->event]);
        fputc('.', stderr);
    }
}

static void check_program(uint64_t seed, int *racy)
{
    make_program(seed);
    int ends[2], status, want = oracle();
    ck_assert_int_eq(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        setenv("PATH", "", 1); /* finding lines is slow, and is not what is tested here */
        run_program();
        _exit(0);
    }
    close(ends[1]);
    waitpid(child, &status, 0);
    char said[4096] = "";
    ck_assert_int_ge(read(ends[0], said, sizeof said - 1), 0);
    close(ends[0]);

    ck_assert_msg((int)strspn(said, ".") == want,
                  "seed %d: step %d should be the first to race:\n%.2000s", (int)seed, want, said);
    ck_assert_int_eq(WEXITSTATUS(status), want < STEPS ? 66 : 0);
    if (want < STEPS)
        ck_assert_ptr_nonnull(
            strstr(said, actor(&steps[want]) == HOST ? "error: host-race" : "error: stream-race"));
    *racy += want < STEPS;
}

START_TEST(verdicts_match_the_oracle)
{
    enum { PROGRAMS = 400 };
    int racy = 0;
    for (uint64_t seed = 0; seed < PROGRAMS; seed++) check_program(seed, &racy);
    ck_assert_msg(racy > PROGRAMS / 5 && racy < PROGRAMS * 4 / 5, "%d are racy: a poor mix", racy);
}
END_TEST

/* Without the memory to race on, the same programs test the answers that graders rely on. */
START_TEST(may_overlap_matches_the_oracle)
{
    make_program((uint64_t)_i);
    for (int i = 0; i < STEPS; i++) {
        steps[i].from[DEVICE_BUFFER] = steps[i].from[PINNED_BUFFER] = (size_t)i;
        steps[i].bytes = 1;
    }
    ck_assert_int_eq(oracle(), STEPS);
    run_program();
    for (int b = 0, op_b = 0; b < STEPS; op_b += steps[b++].action <= MEMSET)
        for (int a = 0, op_a = 0; a < b; op_a += steps[a++].action <= MEMSET)
            if (steps[a].action <= MEMSET && steps[b].action <= MEMSET)
                ck_assert(cusim_may_overlap(op_a, op_b) == !before[a][b]);
    cudaDeviceReset();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, verdicts_match_the_oracle);
    tcase_add_loop_test(tests, may_overlap_matches_the_oracle, 0, 30);
}
