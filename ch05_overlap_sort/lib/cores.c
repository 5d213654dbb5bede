/* A container often sees every core of the machine, but may use only so much CPU time in each
 * period. Threads beyond that quota spend it early, and then all are stopped until the next period.
 *
 * Linux keeps the quota in a control group (cgroup): a folder under /sys/fs/cgroup, in one of two
 * layouts. The quotas of the folders above it hold too. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own name, for sched_getaffinity */
#endif
#include "cores.h"

#include "basics.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The first or second number of a file, or 0 if there is none, as when it says "max". */
static long read_number(const char *folder, const char *name, int which)
{
    char path[2 * PATH_MAX];
    long numbers[2] = {0, 0};
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) return 0;
    int found = fscanf(file, "%ld %ld", &numbers[0], &numbers[1]);
    fclose(file);
    return which < found ? numbers[which] : 0;
}

static size_t quota_of(const char *folder, bool version_2)
{
    long quota = read_number(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota <= 0) return UINT_MAX;
    long period = read_number(folder, version_2 ? "cpu.max" : "cpu.cfs_period_us", version_2);
    return period > 0 ? divide_up((size_t)quota, (size_t)period) : UINT_MAX;
}

/* Walks up from the group to the top. Inside a container the top is often all that exists. */
static size_t lowest_quota(const char *root, char *group, bool version_2)
{
    size_t lowest = UINT_MAX;
    for (;;) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s%s", root, version_2 ? "" : "/cpu",
                 group);
        lowest = smaller(lowest, quota_of(folder, version_2));
        char *slash = strrchr(group, '/');
        if (!slash) return lowest;
        *slash = '\0';
    }
}

unsigned osort_cpu_quota(const char *root)
{
    char line[PATH_MAX / 2];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (!groups) return UINT_MAX;

    /* A line is "0::/group" in version 2, and such as "4:cpu,cpuacct:/group" in version 1. */
    size_t lowest = UINT_MAX;
    while (fgets(line, sizeof line, groups)) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        char *group = strsep(&rest, "\n");
        while (group && controllers) {
            const char *name = strsep(&controllers, ",");
            if (name[0] == '\0' || strcmp(name, "cpu") == 0)
                lowest = smaller(lowest, lowest_quota(root, group, name[0] == '\0'));
        }
    }
    fclose(groups);
    return (unsigned)lowest;
}

unsigned osort_usable_cores(void)
{
    cpu_set_t cores;
    bool known = sched_getaffinity(0, sizeof cores, &cores) == 0;
    long count = known ? CPU_COUNT(&cores) : sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)smaller((size_t)count, osort_cpu_quota(""));
}
