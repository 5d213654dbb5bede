/* The program's clocks show the model's time, so that its own timings mean what they would on a
 * GPU. The calls come here as those in libc.c do. */
#include "cusim/runtime/base/errors.h"
#include "cusim/runtime/base/host_work.h"
#include "cusim/runtime/base/lock.h"
#include "cusim/runtime/streams/host_function.h"

#include <errno.h>
#include <pthread.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { NS_PER_SECOND = 1000000000 };
static const double READING_MS = 0.00003; /* so a loop that watches the clock comes to an end */

static int64_t to_ns(struct timespec time)
{
    return time.tv_sec * NS_PER_SECOND + time.tv_nsec;
}

static struct timespec from_ns(int64_t ns)
{
    return (struct timespec){ns / NS_PER_SECOND, ns % NS_PER_SECOND};
}

static int64_t real_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return to_ns(now);
}

static double pass(double ms)
{
    LOCKED;
    return cusim_in_device_code() ? host.ms : host_pass_time(ms);
}

/* A thread that reads the time again and again, with no CUDA call between, is waiting for it to
 * pass, perhaps in a call that we cannot see. From then on it passes at least as fast as it really
 * does. */
static void keep_up_with_real_time(void)
{
    enum { WATCHING = 100 };
    static __thread struct {
        size_t calls, readings;
        double lead_ms; /* of the modelled time over the real */
    } watch;
    if (watch.calls != call_count()) watch.readings = 0;
    watch.calls = call_count();
    if (++watch.readings < WATCHING || host_function) return;
    double now_ms = real_ms(CLOCK_MONOTONIC);
    if (watch.readings > WATCHING) host.ms = MAX(host.ms, now_ms + watch.lead_ms);
    watch.lead_ms = host.ms - now_ms;
}

/* The time of day starts from the real one. Every other clock starts from one second. */
static int64_t modelled_ns(clockid_t clock)
{
    static int64_t day_origin;
    LOCKED;
    if (!day_origin) day_origin = real_ns(CLOCK_REALTIME);
    pass(0);
    keep_up_with_real_time();
    return (clock == CLOCK_REALTIME ? day_origin : NS_PER_SECOND) +
           (int64_t)(pass(READING_MS) * 1e6);
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    *now = from_ns(modelled_ns(clock));
    return 0;
}

int __wrap_timespec_get(struct timespec *now, int base)
{
    *now = from_ns(modelled_ns(CLOCK_REALTIME));
    return base;
}

int __wrap_gettimeofday(struct timeval *now, void *zone)
{
    (void)zone;
    struct timespec time = from_ns(modelled_ns(CLOCK_REALTIME));
    if (now) *now = (struct timeval){time.tv_sec, time.tv_nsec / 1000};
    return 0;
}

clock_t __wrap_clock(void)
{
    return cusim_in_device_code() ? cusim_cycles() : modelled_ns(CLOCK_MONOTONIC) / 1000;
}

double __wrap_omp_get_wtime(void)
{
    return (double)modelled_ns(CLOCK_MONOTONIC) / NS_PER_SECOND;
}

/* These two are now() of C++'s steady_clock and system_clock. */
int64_t __wrap__ZNSt6chrono3_V212steady_clock3nowEv(void)
{
    return modelled_ns(CLOCK_MONOTONIC);
}

int64_t __wrap__ZNSt6chrono3_V212system_clock3nowEv(void)
{
    return modelled_ns(CLOCK_REALTIME);
}

/* A sleep is real too, since other host threads may be counting on it. */
int __wrap_nanosleep(const struct timespec *length, struct timespec *left)
{
    pass((double)to_ns(*length) * 1e-6);
    return nanosleep(length, left);
}

int __wrap_usleep(useconds_t us)
{
    pass(us * 1e-3);
    return usleep(us);
}

unsigned __wrap_sleep(unsigned seconds)
{
    pass(seconds * 1e3);
    return sleep(seconds);
}

/* The deadline was worked out from the modelled clock, and the library waits by the real one. */
int __wrap_pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                  clockid_t clock, const struct timespec *deadline)
{
    int64_t now = modelled_ns(clock), length = MAX(0, to_ns(*deadline) - now);
    struct timespec real = from_ns(real_ns(clock) + length);
    int status = pthread_cond_clockwait(condition, mutex, clock, &real);
    if (status == ETIMEDOUT) pass((double)length * 1e-6);
    return status;
}

int __wrap_pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                  const struct timespec *deadline)
{
    bool is_time_of_day = to_ns(*deadline) > modelled_ns(CLOCK_REALTIME) / 2;
    return __wrap_pthread_cond_clockwait(
        condition, mutex, is_time_of_day ? CLOCK_REALTIME : CLOCK_MONOTONIC, deadline);
}
