/* Repeats, medians and turns. */
#include "tests/speed/sort/timing.h"

#include "ch05_overlap_sort/experiments/floor.h"
#include "common/errors.h"
#include "common/lab/repeats.h"
#include "tests/speed/sort/peers.h"

enum { MOST_REPEATS = 51 };

typedef struct {
    const Workload *work;
    struct overlap_sorter *sorter;
} Call;

static size_t repeats_for(const Workload *work)
{
    size_t bytes = workload_bytes(work);
    if (bytes <= 4 << 20) return MOST_REPEATS;
    return bytes <= 512 << 20 ? 11 : 5;
}

struct overlap_sorter *make_sorter(size_t device_limit, unsigned threads)
{
    struct overlap_sorter *sorter;
    int error =
        overlap_sorter_create(&sorter, &(struct overlap_sort_options){device_limit, threads});
    if (error) die("overlap_sorter_create: %s", overlap_sort_error_string(error));
    return sorter;
}

static void call_library(void *argument)
{
    const Call *call = argument;
    const Workload *work = call->work;
    int error = overlap_sort_rows(call->sorter, &work->arrays, work->rows, work->row_length);
    if (error) die("overlap_sort: %s", overlap_sort_error_string(error));
}

double time_one_call(const Workload *work, struct overlap_sorter *sorter)
{
    return median_host_ms(call_library, &(Call){work, sorter}, 1);
}

double time_sort(const Workload *work, const char *who, void (*sort)(void *), void *argument)
{
    workload_spoil(work);
    sort(argument);
    double ms = median_host_ms(sort, argument, repeats_for(work));
    workload_check(work, who);
    return ms;
}

double time_library(const Workload *work)
{
    Call call = {work, make_sorter(0, 0)};
    double ms = time_sort(work, "overlap_sort", call_library, &call);
    overlap_sorter_destroy(call.sorter);
    return ms;
}

static Race take_turns(void (*library)(void *), Call call, void (*other)(void *), void *argument)
{
    const Workload *work = call.work;
    double library_ms[MOST_REPEATS], other_ms[MOST_REPEATS];
    size_t repeats = repeats_for(work);
    other(argument);
    library(&call);
    for (size_t i = 0; i < repeats; i++) {
        other_ms[i] = median_host_ms(other, argument, 1);
        library_ms[i] = median_host_ms(library, &call, 1);
    }
    workload_spoil(work);
    library(&call);
    workload_check(work, "overlap_sort");
    overlap_sorter_destroy(call.sorter);
    return (Race){median(library_ms, repeats), median(other_ms, repeats)};
}

Race race_copies(const Workload *work)
{
    const struct overlap_sort_arrays *host = &work->arrays;
    size_t pairs = workload_pairs(work);
    RoundTrip keys = {host->keys, host->sorted_keys, pairs * key_size(work->type)};
    RoundTrip values = {host->values, host->sorted_values, pairs * work->value_size};
    Floor *floor = floor_create(keys, values, work->rows == 1);
    Race race = take_turns(call_library, (Call){work, make_sorter(0, 0)}, floor_copy, floor);
    floor_destroy(floor);
    return race;
}

Race race_capped(const Workload *work, size_t device_limit)
{
    Call capped = {work, make_sorter(device_limit, 0)};
    workload_spoil(work);
    call_library(&capped);
    workload_check(work, "overlap_sort, capped");
    Race race = take_turns(call_library, (Call){work, make_sorter(0, 0)}, call_library, &capped);
    overlap_sorter_destroy(capped.sorter);
    return race;
}

Race race_serial(const Workload *work, unsigned threads)
{
    Serial *serial = serial_create(work);
    Race race =
        take_turns(call_library, (Call){work, make_sorter(0, threads)}, best_serial, serial);
    serial_destroy(serial);
    return race;
}

static void call_library_once(void *argument)
{
    Call call = {((const Call *)argument)->work, make_sorter(0, 0)};
    call_library(&call);
    overlap_sorter_destroy(call.sorter);
}

Race race_once(const Workload *work)
{
    return take_turns(call_library_once, (Call){work, NULL}, best_serial_once, (void *)work);
}
