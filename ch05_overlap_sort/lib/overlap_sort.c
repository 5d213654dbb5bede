/* The way in: check the call, then choose a route by size. */
#include "overlap_sort.h"

#include "external.h"
#include "pipeline.h"
#include "small.h"
#include "tiny.h"
#include "workspace.h"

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

static int find_kind(const Sorter *sorter, Array *array, size_t bytes)
{
    struct cudaPointerAttributes first, last;
    TRY(cudaPointerGetAttributes(&first, array->data));
    if (first.type == cudaMemoryTypeDevice) return OVERLAP_SORT_DEVICE_POINTER;
    array->kind = first.type == cudaMemoryTypeManaged ? sorter->managed_kind : ORDINARY;
    if (first.type != cudaMemoryTypeHost) return OVERLAP_SORT_OK;

    TRY(cudaPointerGetAttributes(&last, array->data + bytes - 1));
    if (last.type == cudaMemoryTypeHost) array->kind = PINNED;
    return OVERLAP_SORT_OK;
}

static bool has_array(const Job *job, MemoryKind kind)
{
    for (int column = 0; column < job->columns; column++)
        if (job->from[column].kind == kind || job->to[column].kind == kind) return true;
    return false;
}

static int sort_in_batches(Sorter *sorter, size_t count, size_t row_length, size_t batch_length)
{
    const Job *job = &sorter->job;
    size_t bytes = count * job->pair_size;
    sorter->lone_batch = batch_length == count;

    bool small =
        sorter->lone_batch && bytes <= sorter->tuning.small_bytes && !has_array(job, OFF_LIMITS);
    if (small && count == row_length && count * job->size[KEYS] <= sorter->tuning.tiny_bytes)
        return osort_tiny(job, count);

    /* Pinning takes a millisecond or more. It pays on a large sort, or if the sorter is reused. */
    if (sorter->has_sorted || bytes >= sorter->tuning.pinning_bytes) {
        if (small) return osort_small(sorter, count, row_length);
        if (has_array(job, ORDINARY)) osort_prepare_staging(sorter, bytes);
    }
    for (size_t first = 0; first < count; first += batch_length) {
        Range pairs = {first, smaller(first + batch_length, count)};
        TRY(osort_send_rows(sorter, pairs, row_length));
    }
    return osort_finish(sorter);
}

static bool did_not_fit(int error)
{
    return error == OVERLAP_SORT_LIMIT_TOO_SMALL || error == cudaErrorMemoryAllocation;
}

static int choose_route(Sorter *sorter, size_t rows, size_t row_length)
{
    size_t count = rows * row_length;
    size_t row_bytes = row_length * sorter->job.pair_size;
    size_t batch_rows = larger(sorter->tuning.batch_bytes / row_bytes, 1);

    /* A lone batch needs only one set of buffers. Failing that, try batches of at least one row. */
    if (rows <= batch_rows) {
        size_t all = count;
        int error = osort_reserve(sorter, &all, count, 1);
        if (!did_not_fit(error))
            return error ? error : sort_in_batches(sorter, count, row_length, count);
    }
    for (int sets = BUFFER_SETS; sets > 0; sets--) {
        size_t fit = smaller(batch_rows, rows) * row_length;
        int error = osort_reserve(sorter, &fit, row_length, sets);
        if (!did_not_fit(error))
            return error ? error
                         : sort_in_batches(sorter, count, row_length, fit - fit % row_length);
    }
    return osort_external(sorter, rows, row_length);
}

static int sort(Sorter *sorter, size_t rows, size_t row_length)
{
    Job *job = &sorter->job;
    cudaGetLastError(); /* or our first launch check would report an old error of the caller's */
    for (int column = 0; column < job->columns; column++) {
        size_t bytes = rows * row_length * job->size[column];
        TRY(find_kind(sorter, &job->from[column], bytes));
        TRY(find_kind(sorter, &job->to[column], bytes));
    }
    TRY(choose_route(sorter, rows, row_length));
    sorter->has_sorted = true;
    return OVERLAP_SORT_OK;
}

/* Leaves nothing under way, so that the caller may free the arrays. */
static void abandon(Sorter *sorter)
{
    osort_abandon_transfers(&sorter->transfers);
    cudaStreamSynchronize(sorter->work);
    sorter->batches_sent = 0;
    cudaGetLastError();
}

int overlap_sort_rows(Sorter *sorter, const struct overlap_sort_arrays *arrays, size_t rows,
                      size_t row_length)
{
    if (!sorter || !arrays) return OVERLAP_SORT_NULL_ARGUMENT;
    TRY(describe_job(&sorter->job, arrays));
    if (rows == 0 || row_length == 0) return OVERLAP_SORT_OK;
    if (rows > most_bytes / sorter->job.pair_size / row_length) return OVERLAP_SORT_TOO_LARGE;
    TRY(check_addresses(&sorter->job, rows * row_length));

    Context callers = osort_switch_context(sorter->context);
    int error = sort(sorter, rows, row_length);
    if (error) abandon(sorter);
    osort_switch_context(callers);
    return error;
}

int overlap_sort(Sorter *sorter, const struct overlap_sort_arrays *arrays, size_t count)
{
    return overlap_sort_rows(sorter, arrays, 1, count);
}

int overlap_sorter_create(Sorter **sorter, const struct overlap_sort_options *options)
{
    if (!sorter) return OVERLAP_SORT_NULL_ARGUMENT;
    return osort_create(sorter, options ? *options : (struct overlap_sort_options){0},
                        osort_default_tuning);
}

void overlap_sorter_destroy(Sorter *sorter)
{
    if (sorter) osort_destroy(sorter);
}

const char *overlap_sort_error_string(int error)
{
    switch (error) {
    case OVERLAP_SORT_OK: return "no error";
    case OVERLAP_SORT_NULL_ARGUMENT: return "the sorter or one of the arrays is NULL";
    case OVERLAP_SORT_BAD_KEY_TYPE: return "unknown key type";
    case OVERLAP_SORT_NO_VALUE_SIZE: return "values were given, but value_size is 0";
    case OVERLAP_SORT_TOO_LARGE: return "the arrays would be larger than the address space";
    case OVERLAP_SORT_ARRAYS_OVERLAP: return "an output overlaps another array";
    case OVERLAP_SORT_DEVICE_POINTER: return "an array is in device memory, not host memory";
    case OVERLAP_SORT_LIMIT_TOO_SMALL: return "the device memory limit is too small for one pair";
    case OVERLAP_SORT_NO_HOST_MEMORY: return "out of host memory";
    case cudaErrorMemoryAllocation: return "out of device memory or pinned memory";
    case cudaErrorInsufficientDriver: return "no NVIDIA driver, or one too old for this CUDA";
    default: return error > 0 ? cudaGetErrorString((cudaError_t)error) : "unknown error";
    }
}
