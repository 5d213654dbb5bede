/* A container's CPU quota is found, in made-up copies of /proc and /sys. */
#include "ch05_overlap_sort/lib/cores.h"
#include "tests/support/test.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *groups;
    const char *files[3][2]; /* under /sys/fs/cgroup */
    unsigned cores;
} machines[] = {
    {"0::/", {{"cpu.max", "200000 100000"}}, 2},
    {"0::/", {{"cpu.max", "max 100000"}}, UINT_MAX},
    {"0::/", {{"cpu.max", "5000 100000"}}, 1},
    {"0::/a b/c", {{"a b/cpu.max", "125000 50000"}, {"a b/c/cpu.max", "800000 100000"}}, 3},
    {"0::/a/b", {{"a/cpu.max", "max 100000"}, {"a/b/cpu.max", "400000 100000"}}, 4},
    {"0::/a", {{"other/cpu.max", "100000 100000"}}, UINT_MAX},
    {"5:cpuset:/\n4:cpuacct,cpu:/docker/1f\n0::/",
     {{"cpu/cpu.cfs_quota_us", "300000"}, {"cpu/cpu.cfs_period_us", "100000"}},
     3},
    {"4:cpu:/", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}}, UINT_MAX},
    {"nonsense", {{"cpu.max", "1 0"}}, UINT_MAX},
};

static void write_file(const char *root, const char *folder, const char *name, const char *text)
{
    Outcome made = shell("echo '%s' | install -D /dev/stdin '%s/%s/%s'", text, root, folder, name);
    ck_assert_status(made, 0);
}

START_TEST(the_lowest_quota_above_the_process_holds)
{
    char root[PATH_MAX];
    snprintf(root, sizeof root, "%s/machine%d", getenv("SCRATCH"), _i);
    ck_assert_uint_eq(osort_cpu_quota(root), UINT_MAX);
    write_file(root, "proc/self", "cgroup", machines[_i].groups);
    for (int i = 0; machines[_i].files[i][0]; i++)
        write_file(root, "sys/fs/cgroup", machines[_i].files[i][0], machines[_i].files[i][1]);
    ck_assert_uint_eq(osort_cpu_quota(root), machines[_i].cores);
}
END_TEST

START_TEST(a_process_held_to_one_core_has_one)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    ck_assert_uint_eq(osort_usable_cores(), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_lowest_quota_above_the_process_holds, 0, COUNT(machines));
    tcase_add_test(tests, a_process_held_to_one_core_has_one);
}
