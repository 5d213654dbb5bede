/* Each value holds the number of its pair, and each key follows from that number. So a result is
 * the stable sort if every key matches its value and each row's (key, number) strictly ascends. */
#include "tests/speed/sort/workload.h"

#include "ch05_overlap_sort/lib/pool.h"
#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"
#include "common/timer.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { PAIRS_PER_TASK = 1 << 16, PAGE = 4096 };

/* A pass over all the pairs. Threads share it, since the checks would outlast the sorts. */
typedef struct {
    const Workload *work;
    uint64_t (*visit)(const Workload *work, size_t i);
    _Atomic uint64_t sum;
} Sweep;

static void sweep_task(void *job, size_t task)
{
    Sweep *sweep = job;
    size_t count = workload_pairs(sweep->work);
    uint64_t sum = 0;
    for (size_t i = task * PAIRS_PER_TASK; i < (task + 1) * PAIRS_PER_TASK && i < count; i++)
        sum += sweep->visit(sweep->work, i);
    sweep->sum += sum;
}

static uint64_t sum_over_pairs(const Workload *work, uint64_t (*visit)(const Workload *, size_t))
{
    Sweep sweep = {work, visit, 0};
    Tasks tasks = {.function = sweep_task,
                   .argument = &sweep,
                   .count = workload_pairs(work) / PAIRS_PER_TASK + 1};
    Pool pool = {0};
    osort_pool_open(&pool, tasks.count == 1 ? 1 : 0);
    osort_pool_add(&pool, &tasks);
    osort_pool_finish(&pool, &tasks);
    osort_pool_close(&pool);
    return sweep.sum;
}

Workload plain_workload(size_t rows, size_t row_length, bool pinned)
{
    return (Workload){OVERLAP_SORT_I32, sizeof(int32_t), RANDOM, rows, row_length, pinned, {0}};
}

size_t workload_pairs(const Workload *work)
{
    return work->rows * work->row_length;
}

size_t workload_bytes(const Workload *work)
{
    return workload_pairs(work) * (key_size(work->type) + work->value_size);
}

/* Pinning is slow, so each kind of memory is one block that only grows. */
static char *shared_memory(bool pinned, size_t bytes)
{
    static void *blocks[2];
    static size_t sizes[2];
    if (bytes <= sizes[pinned]) return blocks[pinned];
    if (pinned)
        CUDA_CHECK(cudaFreeHost(blocks[pinned]));
    else
        free(blocks[pinned]);
    require_memory(bytes, 0);
    if (pinned)
        CUDA_CHECK(cudaMallocHost(&blocks[pinned], bytes));
    else
        blocks[pinned] = host_array(bytes, 1);
    sizes[pinned] = bytes;
    return blocks[pinned];
}

static void store_pair(const Workload *work, const void *keys, const void *values, size_t i,
                       uint64_t key, uint32_t number)
{
    size_t words = work->value_size / 4;
    store_key(work->type, (void *)keys, i, key);
    for (size_t word = 0; word < words; word++)
        ((uint32_t *)values)[i * words + word] = number + (uint32_t)word;
}

static uint64_t fill_pair(const Workload *work, size_t i)
{
    uint64_t key = key_bits(work->type, work->pattern, i);
    store_pair(work, work->arrays.keys, work->arrays.values, i, key, (uint32_t)i);
    return 0;
}

static uint64_t spoil_pair(const Workload *work, size_t i)
{
    store_pair(work, work->arrays.sorted_keys, work->arrays.sorted_values, i, ~i, UINT32_MAX);
    return 0;
}

void workload_fill(Workload *work)
{
    size_t key_bytes = (workload_pairs(work) * key_size(work->type) / PAGE + 1) * PAGE;
    size_t value_bytes = (workload_pairs(work) * work->value_size / PAGE + 1) * PAGE;
    char *keys = shared_memory(work->pinned, 2 * (key_bytes + value_bytes));
    char *values = keys + 2 * key_bytes;
    work->arrays = (struct overlap_sort_arrays){
        .key_type = work->type, .keys = keys, .sorted_keys = keys + key_bytes};
    if (work->value_size) {
        work->arrays.value_size = work->value_size;
        work->arrays.values = values;
        work->arrays.sorted_values = values + value_bytes;
    }
    sum_over_pairs(work, fill_pair);
}

void workload_spoil(const Workload *work)
{
    sum_over_pairs(work, spoil_pair);
}

static uint64_t is_wrong(const Workload *work, size_t i)
{
    const void *keys = work->arrays.sorted_keys;
    uint64_t key = load_key(work->type, keys, i);
    size_t place = i % work->row_length;
    int order = place == 0 ? -1 : compare_keys(work->type, load_key(work->type, keys, i - 1), key);
    size_t words = work->value_size / 4;
    if (words == 0) return order > 0;

    const uint32_t *value = (const uint32_t *)work->arrays.sorted_values + i * words;
    size_t number = value[0];
    for (size_t word = 1; word < words; word++)
        if (value[word] != (uint32_t)(number + word)) return true;
    if (number - (i - place) >= work->row_length) return true;
    if (key != key_bits(work->type, work->pattern, number)) return true;
    return order > 0 || (order == 0 && *(value - words) >= number);
}

/* With no values to go by, the sums of the keys' hashes before and after must agree. */
static uint64_t hash_difference(const Workload *work, size_t i)
{
    uint64_t before = load_key(work->type, work->arrays.keys, i);
    uint64_t after = load_key(work->type, work->arrays.sorted_keys, i);
    return random_next(&before) - random_next(&after);
}

void workload_check(const Workload *work, const char *who)
{
    size_t wrong = sum_over_pairs(work, is_wrong);
    verify(wrong == 0, "%s: %zu of %zu pairs are wrong", who, wrong, workload_pairs(work));
    if (work->value_size == 0)
        verify(sum_over_pairs(work, hash_difference) == 0, "%s: the keys have changed", who);
}
