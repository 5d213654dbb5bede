/* From a site's download and its gradebook to the file that goes back, with made-up marks. */
#include "grading/tool/matching.h"
#include "grading/tool/support.h"
#include "grading/tool/text.h"
#include "grading/tool/upload.h"
#include "tests/support/test.h"

#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

#define ROSTERS "tests/grading/rosters/"

static Students students_of(const char *layout)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    char *top = text_of("%s/%d", getenv("SCRATCH"), getpid());
    Outcome outcome = shell("tests/grading/make-class '%s' %s", top, layout);
    ck_assert_status(outcome, 0);
    char *zip = text_of("%s/lab1.zip", top);
    return find_students(access(zip, F_OK) == 0 ? zip : text_of("%s/lab1", top), all_exercises());
}

/* Each student as "NAME/ID/how many things they handed in". */
static char *listed(Students students)
{
    char *list = NULL;
    for (const Student *one = students.items; one < students.items + students.count; one++)
        add_text(&list, "|", text_of("%s/%s/%d", one->name, one->id, one->path_count));
    return list;
}

static const struct {
    const char *layout, *students;
} downloads[] = {
    {"canvas", "leeann/17/3|leeann/18/1|müllerzoë/19/1|stranger/99/1"},
    {"moodle", "Ann Lee/17/2|Ann Lee/18/1|Zoë Müller/19/1"},
    {"blackboard", "Ann Lee/a_lee/4|b_lee/b_lee/2"},
    {"loose", "ann//2|bo//1|cy//2|mine//1"},
};

START_TEST(each_student_is_found_once)
{
    ck_assert_str_eq(listed(students_of(downloads[_i].layout)), downloads[_i].students);
}
END_TEST

START_TEST(downloads_may_lie_side_by_side_in_a_folder)
{
    char *top = text_of("%s/two", getenv("SCRATCH"));
    shell("tests/grading/hand-in '%s' right:a.zip/ann_1_5_x.cu right:a.zip/bo_2_6_x.cu "
          "right:late/bo_LATE_2_8_x.cu right:late/anon_Xy3Zq_9_x.cu",
          top);
    ck_assert_str_eq(listed(find_students(top, all_exercises())), "ann/1/1|bo/2/2|anon/Xy3Zq/1");
}
END_TEST

/* The zip has one empty file, whose name is marked as UTF-8. */
START_TEST(names_keep_their_accents)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    Students students = find_students("tests/grading/made-on-dos.zip", all_exercises());
    ck_assert_str_eq(listed(students), "José 李/7/1");
}
END_TEST

/* Student i gets i + 1 points of 8, or none for handing in nothing. */
static char *upload_for(const char *layout, const char *roster_path)
{
    Students students = students_of(layout);
    Roster roster = read_roster(roster_path);
    match_roster(&students, &roster);
    static const Exercise exercise = {.points = 8};
    for (int i = 0; i < students.count; i++) {
        students.items[i].attempts = zeroed(1, sizeof(Attempt));
        students.items[i].attempts->exercise = &exercise;
        students.items[i].attempts->verdict.points = students.items[i].path_count ? i + 1 : 0;
    }
    char *path = text_of("%s/upload.csv", getenv("SCRATCH"));
    write_upload(path, &roster, choose_column(&roster, students.assignment, "lab1", 8), &students,
                 1);
    return read_text(path);
}

static const struct {
    const char *layout, *roster, *saved_with;
} gradebooks[] = {
    {"canvas", "canvas", "cat"},
    {"canvas", "canvas", "sed '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/; $G'"},
    {"canvas", "canvas", "sed -E 's/,([^ ]|$)/;\\1/g; s/,([^ ]|$)/;\\1/g; 1i Spring term'"},
    {"moodle", "worksheet", "cat"},
    {"moodle", "moodle", "cat"},
    {"blackboard", "blackboard", "cat"},
    {"blackboard", "blackboard", "sed 's/,/\\t/g' | iconv -t UTF-16"},
};

START_TEST(the_marks_go_back_in_the_sites_own_form)
{
    const char *name = gradebooks[_i].roster;
    shell("(%s) <" ROSTERS "%s.csv >\"$SCRATCH/roster\"", gradebooks[_i].saved_with, name);
    ck_assert_str_eq(upload_for(gradebooks[_i].layout, text_of("%s/roster", getenv("SCRATCH"))),
                     read_text(text_of(ROSTERS "%s-marked.csv", name)));
}
END_TEST

START_TEST(a_column_that_the_roster_lacks_is_added)
{
    setenv("COLUMN", "=Lab 9", 1);
    const char *upload = upload_for("canvas", ROSTERS "canvas.csv");
    ck_assert_ptr_nonnull(strstr(upload, "\"Section\",\"'=Lab 9\"\n"));
    ck_assert_ptr_nonnull(strstr(upload, "\"Points Possible\",,,,,\"8\"\n"));
    ck_assert_ptr_nonnull(strstr(upload, "\"zm\",\"B\",\"3\"\n"));
}
END_TEST

START_TEST(another_class_s_roster_is_refused)
{
    upload_for("folders", ROSTERS "worksheet.csv");
}
END_TEST

START_TEST(a_file_that_is_no_roster_is_refused)
{
    read_roster(_i ? "build/bin/grade" : "LICENSE");
}
END_TEST

void add_tests(TCase *tests)
{
    if (system("command -v zip >/dev/null && command -v unzip >/dev/null") != 0) {
        skip_test("downloads and rosters", "they need zip and unzip");
        return;
    }
    tcase_add_loop_test(tests, each_student_is_found_once, 0, COUNT(downloads));
    tcase_add_test(tests, downloads_may_lie_side_by_side_in_a_folder);
    tcase_add_loop_test(tests, the_marks_go_back_in_the_sites_own_form, 0, COUNT(gradebooks));
    tcase_add_test(tests, names_keep_their_accents);
    tcase_add_test(tests, a_column_that_the_roster_lacks_is_added);
    tcase_add_exit_test(tests, another_class_s_roster_is_refused, CANNOT_GRADE);
    tcase_add_loop_exit_test(tests, a_file_that_is_no_roster_is_refused, CANNOT_GRADE, 0, 2);
}
