#include "cusim/runtime/timing/profile.h"

#include "cusim/runtime/base/lock.h"
#include "cusim/runtime/timing/counts.h"
#include "cusim/runtime/timing/summary.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static struct {
    bool has_read_settings, prints;
    const char *csv_path;
    FILE *csv;
} profile;

static void fail_to_write(void)
{
    report_error(report("api-misuse", NULL, "CUSIM_PROFILE_CSV: cannot write %s: %s",
                        profile.csv_path, strerror(errno)));
}

/* A template's name may hold commas, and even quotes. */
static void write_name(const char *name)
{
    const char *quote = strpbrk(name, ",\"\r\n") ? "\"" : "";
    fputs(quote, profile.csv);
    for (; *name; name++) fprintf(profile.csv, *name == '"' ? "\"%c" : "%c", *name);
    fputs(quote, profile.csv);
}

static void write_csv(void)
{
    LOCKED;
    fputs("kernel,global_load_requests,global_load_sectors,global_store_requests,"
          "global_store_sectors,shared_load_wavefronts,shared_store_wavefronts,ns\n",
          profile.csv);
    for (size_t i = 0; i < cusim_op_count(); i++) {
        const LaunchCounts *counts = op_at(i)->counts;
        if (!counts) continue;
        const CusimRequests *of = counts->told.of;
        write_name(op_at(i)->facts.name);
        fprintf(profile.csv, ",%zu,%zu,%zu,%zu,%zu,%zu,%.0f\n", of[CUSIM_GLOBAL_LOAD].requests,
                of[CUSIM_GLOBAL_LOAD].sectors, of[CUSIM_GLOBAL_STORE].requests,
                of[CUSIM_GLOBAL_STORE].sectors, of[CUSIM_SHARED_LOAD].wavefronts,
                of[CUSIM_SHARED_STORE].wavefronts, counts->told.ms * 1e6);
    }
    if (ferror(profile.csv) || fclose(profile.csv) != 0) fail_to_write();
}

typedef struct {
    const Op *slowest;
    size_t launches;
    double ms;
} KernelTotal;

/* Each kernel is shown once, by its slowest launch, in the order of their first launches. */
static void print_profiles(void)
{
    LOCKED;
    LIST(KernelTotal) totals = {0};
    for (size_t i = 0; i < cusim_op_count(); i++) {
        const Op *op = op_at(i);
        if (!op->counts) continue;
        size_t at = 0;
        while (at < totals.count && totals.items[at].slowest->counts->kernel != op->counts->kernel)
            at++;
        if (at == totals.count) APPEND(totals, (KernelTotal){.slowest = op});
        KernelTotal *total = &totals.items[at];
        total->launches++;
        total->ms += op->counts->told.ms;
        if (op->counts->told.ms > total->slowest->counts->told.ms) total->slowest = op;
    }

    fflush(stdout);
    if (totals.count == 0) fputs("cusim: no profile, as no kernel was launched\n", stderr);
    for (size_t i = 0; i < totals.count; i++) {
        const KernelTotal *total = &totals.items[i];
        fputc('\n', stderr);
        summary_print(stderr, total->slowest, total->launches, total->ms);
    }
    free(totals.items);
}

static void read_settings(void)
{
    if (profile.has_read_settings) return;
    profile.has_read_settings = true;
    profile.prints = setting_is_on("CUSIM_PROFILE");
    if (profile.prints) atexit(print_profiles);
    const char *path = getenv("CUSIM_PROFILE_CSV");
    if (!path || !*path) return;
    profile.csv_path = text("%s", path);
    profile.csv = fopen(path, "we");
    if (!profile.csv) fail_to_write();
    atexit(write_csv);
}

bool profile_is_wanted(void)
{
    read_settings();
    return profile.prints || profile.csv;
}

/* A program that launches nothing still gets its answer. A handler added now runs after this one.
 */
__attribute__((constructor)) static void start(void)
{
    atexit(read_settings);
}
