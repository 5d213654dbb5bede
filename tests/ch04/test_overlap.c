/* Whether chapter 4's work overlaps. A GPU promises no overlap, so only the simulator is asked. */
#include "tests/support/test.h"

#include "ch04_streams/experiments/events.h"
#include "ch04_streams/experiments/overlaps.h"
#include "common/lab/timeline.h"

enum { N = 1 << 19 };

static double overlap_ms(const Rig *rig, const Overlap *overlap, bool serial)
{
    timeline_start();
    overlap->queue(rig, serial);
    Timeline timeline = timeline_stop();
    ck_assert_uint_eq(timeline.count, 2);
    double ms = timeline_overlap_ms(&timeline, overlap->first, overlap->second);
    timeline_free(&timeline);
    return ms;
}

START_TEST(overlap_happens_and_its_serial_version_has_none)
{
    Rig rig = rig_create(N);
    ck_assert_double_gt(overlap_ms(&rig, &OVERLAPS[_i], false), rig.job_ms / 2);
    ck_assert_double_eq(overlap_ms(&rig, &OVERLAPS[_i], true), 0);
    rig_destroy(&rig);
}
END_TEST

START_TEST(branches_overlap_each_other_and_no_copy)
{
    Rig rig = rig_create(N);
    timeline_start();
    fork_and_join(&rig, false);
    Timeline timeline = timeline_stop();
    ck_assert_double_gt(timeline_overlap_ms(&timeline, SPAN_KERNEL, SPAN_KERNEL), rig.job_ms / 2);
    ck_assert_double_eq(timeline_overlap_ms(&timeline, SPAN_KERNEL, SPAN_COPIES), 0);
    timeline_free(&timeline);
    rig_destroy(&rig);
}
END_TEST

START_TEST(pipeline_needs_a_second_buffer_to_overlap)
{
    Rig rig = rig_create(2 * (size_t)N);
    timeline_start();
    pipeline(&rig, 4, (size_t)_i, false);
    Timeline timeline = timeline_stop();
    ck_assert((timeline_overlap_ms(&timeline, SPAN_KERNEL, SPAN_COPIES) > 0) == (_i > 1));
    timeline_free(&timeline);
    rig_destroy(&rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, overlap_happens_and_its_serial_version_has_none, 0, OVERLAP_COUNT);
    tcase_add_test(tests, branches_overlap_each_other_and_no_copy);
    tcase_add_loop_test(tests, pipeline_needs_a_second_buffer_to_overlap, 1, 3);
}
