/* Times a workload. */
#include "ch05_overlap_sort/bench/workload.h"

#include "ch05_overlap_sort/floor.h"
#include "common/errors.h"
#include "common/timer.h"

typedef struct {
    const Workload *work;
    struct overlap_sorter *sorter;
} LibraryCall;

static size_t repeats_for(const Workload *work)
{
    size_t bytes = workload_bytes(work);
    if (bytes <= 4 << 20) return 51;
    return bytes <= 512 << 20 ? 11 : 5;
}

double workload_time_copies(const Workload *work)
{
    const struct overlap_sort_arrays *host = &work->arrays;
    size_t pairs = workload_pairs(work);
    RoundTrip keys = {host->keys, host->sorted_keys, pairs * key_size(work->type)};
    RoundTrip values = {host->values, host->sorted_values, pairs * work->value_size};
    return copy_floor_ms(keys, values, work->rows == 1, repeats_for(work));
}

double workload_time_sort(const Workload *work, const char *who, void (*sort)(void *),
                          void *argument)
{
    workload_spoil(work);
    sort(argument);
    double ms = median_host_ms(sort, argument, repeats_for(work));
    workload_check(work, who);
    return ms;
}

void workload_sort(const Workload *work, struct overlap_sorter *sorter)
{
    int error = overlap_sort_rows(sorter, &work->arrays, work->rows, work->row_length);
    if (error) die("overlap_sort: %s", overlap_sort_error_string(error));
}

static void call_library(void *argument)
{
    const LibraryCall *call = argument;
    workload_sort(call->work, call->sorter);
}

double workload_time_library(const Workload *work, struct overlap_sorter *sorter)
{
    return workload_time_sort(work, "overlap_sort", call_library, &(LibraryCall){work, sorter});
}
