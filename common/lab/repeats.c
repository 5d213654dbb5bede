#include "common/lab/repeats.h"

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static double time_on_host(void (*work)(void *), void *argument)
{
    double start = host_ms();
    work(argument);
    CUDA_CHECK(cudaDeviceSynchronize());
    return host_ms() - start;
}

static double time_with_events(void (*work)(void *), void *argument)
{
    EventTimer timer = event_timer_start(0);
    work(argument);
    return event_timer_stop(timer);
}

typedef double Stopwatch(void (*work)(void *), void *argument);

static double median_of(Stopwatch *stopwatch, void (*work)(void *), void *argument, size_t repeats)
{
    double *times = host_array(repeats, sizeof *times);
    CUDA_CHECK(cudaDeviceSynchronize());
    for (size_t i = 0; i < repeats; i++) times[i] = stopwatch(work, argument);
    double middle = median(times, repeats);
    free(times);
    return middle;
}

double median_host_ms(void (*work)(void *), void *argument, size_t repeats)
{
    return median_of(time_on_host, work, argument, repeats);
}

double median_event_ms(void (*work)(void *), void *argument, size_t repeats)
{
    return median_of(time_with_events, work, argument, repeats);
}
