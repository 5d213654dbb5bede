/* The way in: check the call, then choose a route by size. */
#include "sorter.h"

#define TOP_BIT_32 (UINT64_C(1) << 31)
#define TOP_BIT_64 (UINT64_C(1) << 63)

static const KeyFormat formats[] = {
    [OVERLAP_SORT_U32] = {4, 0, 0},
    [OVERLAP_SORT_I32] = {4, TOP_BIT_32, 0},
    [OVERLAP_SORT_F32] = {4, TOP_BIT_32, UINT64_C(0x7f800000)},
    [OVERLAP_SORT_U64] = {8, 0, 0},
    [OVERLAP_SORT_I64] = {8, TOP_BIT_64, 0},
    [OVERLAP_SORT_F64] = {8, TOP_BIT_64, UINT64_C(0x7ff0000000000000)},
};

/* More than any machine can address, and so far below SIZE_MAX that no sum of sizes overflows. */
static const size_t most_bytes = SIZE_MAX >> 8;

static int describe_job(Job *job, const struct overlap_sort_arrays *arrays)
{
    if ((size_t)arrays->key_type >= sizeof formats / sizeof *formats)
        return OVERLAP_SORT_BAD_KEY_TYPE;
    if (arrays->value_size == 0 && (arrays->values || arrays->sorted_values))
        return OVERLAP_SORT_NO_VALUE_SIZE;
    if (arrays->value_size > most_bytes) return OVERLAP_SORT_TOO_LARGE;

    KeyFormat format = formats[arrays->key_type];
    *job = (Job){
        .format = format,
        .columns = arrays->value_size ? 2 : 1,
        .size = {format.size, arrays->value_size},
        .pair_size = format.size + arrays->value_size,
        .from = {{.data = (char *)arrays->keys}, {.data = (char *)arrays->values}},
        .to = {{.data = arrays->sorted_keys}, {.data = arrays->sorted_values}},
    };
    return OVERLAP_SORT_OK;
}

static bool overlap(Array a, size_t a_bytes, Array b, size_t b_bytes)
{
    uintptr_t a_start = (uintptr_t)a.data;
    uintptr_t b_start = (uintptr_t)b.data;
    return a_start < b_start + b_bytes && b_start < a_start + a_bytes;
}

static int check_addresses(const Job *job, size_t count)
{
    for (int column = 0; column < job->columns; column++) {
        Array from = job->from[column];
        Array to = job->to[column];
        size_t bytes = count * job->size[column];
        if (!from.data || !to.data) return OVERLAP_SORT_NULL_ARGUMENT;
        if (to.data != from.data && overlap(to, bytes, from, bytes))
            return OVERLAP_SORT_ARRAYS_OVERLAP;

        int other = column == KEYS ? VALUES : KEYS;
        size_t other_bytes = count * job->size[other];
        if (overlap(to, bytes, job->from[other], other_bytes) ||
            overlap(to, bytes, job->to[other], other_bytes))
            return OVERLAP_SORT_ARRAYS_OVERLAP;
    }
    return OVERLAP_SORT_OK;
}

static int find_kind(Array *array)
{
    struct cudaPointerAttributes attributes;
    TRY(cudaPointerGetAttributes(&attributes, array->data));
    array->pinned = attributes.type == cudaMemoryTypeHost;
    return attributes.type == cudaMemoryTypeDevice ? OVERLAP_SORT_DEVICE_POINTER : OVERLAP_SORT_OK;
}

static bool did_not_fit(int error)
{
    return error == OVERLAP_SORT_LIMIT_TOO_SMALL || error == cudaErrorMemoryAllocation;
}

static int sort_in_batches(Sorter *sorter, size_t count, size_t row_length, size_t batch_length)
{
    sorter->lone_batch = batch_length == count;
    if (sorter->lone_batch && count * sorter->job.pair_size <= sorter->tuning.small_bytes)
        return osort_small(sorter, count, row_length);
    for (size_t first = 0; first < count; first += batch_length) {
        Range pairs = {first, smaller(first + batch_length, count)};
        TRY(osort_send_rows(sorter, pairs, row_length));
    }
    return osort_finish(sorter);
}

static int choose_route(Sorter *sorter, size_t rows, size_t row_length)
{
    size_t count = rows * row_length;
    size_t row_bytes = row_length * sorter->job.pair_size;
    size_t batch_rows = larger(sorter->tuning.batch_bytes / row_bytes, 1);

    /* A lone batch needs only one lane. Failing that, try batches of at least one row. */
    if (rows <= batch_rows) {
        size_t all = count;
        int error = osort_reserve(sorter, &all, count, 1);
        if (!did_not_fit(error))
            return error ? error : sort_in_batches(sorter, count, row_length, count);
    }
    size_t fit = smaller(batch_rows, rows) * row_length;
    int error = osort_reserve(sorter, &fit, row_length, LANES);
    if (did_not_fit(error)) return osort_in_runs(sorter, rows, row_length);
    return error ? error : sort_in_batches(sorter, count, row_length, fit - fit % row_length);
}

/* Leaves nothing in flight and nothing owed, so that the caller may free the arrays. */
static void abandon(Sorter *sorter)
{
    cudaStreamSynchronize(sorter->upload);
    cudaStreamSynchronize(sorter->work);
    cudaStreamSynchronize(sorter->download);
    osort_staging_forget(&sorter->staging);
    for (int i = 0; i < LANES * COLUMNS; i++)
        sorter->lanes[i / COLUMNS][i % COLUMNS].owed = (Range){0, 0};
    sorter->batches_sent = 0;
    cudaGetLastError();
}

static int sort_on_this_device(Sorter *sorter, size_t rows, size_t row_length)
{
    Job *job = &sorter->job;
    size_t count = rows * row_length;
    cudaGetLastError(); /* or our first launch check would report an old error of the caller's */
    for (int column = 0; column < job->columns; column++) {
        TRY(find_kind(&job->from[column]));
        TRY(find_kind(&job->to[column]));
    }
    sorter->staging.bypass_cache = count * job->pair_size > sorter->tuning.cached_bytes;
    return choose_route(sorter, rows, row_length);
}

int overlap_sort_rows(Sorter *sorter, const struct overlap_sort_arrays *arrays, size_t rows,
                      size_t row_length)
{
    if (!sorter || !arrays) return OVERLAP_SORT_NULL_ARGUMENT;
    TRY(describe_job(&sorter->job, arrays));
    if (rows == 0 || row_length == 0) return OVERLAP_SORT_OK;
    if (rows > most_bytes / sorter->job.pair_size / row_length) return OVERLAP_SORT_TOO_LARGE;
    TRY(check_addresses(&sorter->job, rows * row_length));

    int callers_device;
    TRY(cudaGetDevice(&callers_device));
    TRY(cudaSetDevice(sorter->device));
    int error = sort_on_this_device(sorter, rows, row_length);
    if (error) abandon(sorter);
    if (callers_device != sorter->device) cudaSetDevice(callers_device);
    return error;
}

int overlap_sort(Sorter *sorter, const struct overlap_sort_arrays *arrays, size_t count)
{
    return overlap_sort_rows(sorter, arrays, 1, count);
}
