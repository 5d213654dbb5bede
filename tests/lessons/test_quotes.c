/* Every page's quoted code and links, and the checker itself. quotes.h has the rules. */
#include "tests/lessons/quotes.h"
#include "tests/support/test.h"

#include "common/lab/output.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static glob_t pages;

START_TEST(lesson_agrees_with_its_sources)
{
    const char *fault = first_fault(pages.gl_pathv[_i]);
    ck_assert_msg(!fault, "%s (%s)", fault, pages.gl_pathv[_i]);
}
END_TEST

static const struct {
    const char *lesson, *fault;
} CASES[] = {
    {"```c a.c\none;\ntwo;\n```\n", NULL},
    {"```cuda a.c\r\n  two;\r\n\r\none;\r\nthree;\r\n```\r\n", NULL},
    {"```c a.c\none;\n...\nthree;\n```\n", NULL},
    {"```c sketch\nfour;\n```\n```text\n[x](gone)\n```\n", NULL},
    {"[a](a.c#top) [b](https://example.org/b) [c](#here)\n", NULL},
    {"Text.\n\n```c a.c\none;\ntwo; \nfour;\n```\n", ":3: this code no longer matches"},
    {"```c a.c\ntwo;\nthree;\n```\n", "no longer matches"},
    {"```c a.c\nthree;\n...\ntwo;\n```\n", "no longer matches"},
    {"```c a.c\nthree;\nfour;\n```\n", "no longer matches"},
    {"```c a.c\none\n```\n", "no longer matches"},
    {"```cpp\none;\n```\n", "names no source"},
    {"```c b.c\none;\n```\n", "does not exist"},
    {"[a](a.c) and ![b](b.svg)\n", "link is broken"},
};

static const char *write_file(const char *name, const char *text)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("SCRATCH"), name);
    FILE *file = output_open(path);
    fputs(text, file);
    output_close(file, path);
    return path;
}

START_TEST(checker_gives_the_right_verdict)
{
    write_file("a.c", "one;\n\n    two;\none;\nthree;");
    const char *fault = first_fault(write_file("README.md", CASES[_i].lesson));
    if (CASES[_i].fault)
        ck_assert_msg(fault && strstr(fault, CASES[_i].fault), "got: %s", fault ? fault : "none");
    else
        ck_assert_msg(!fault, "%s", fault);
}
END_TEST

void add_tests(TCase *tests)
{
    if (glob("{README,CHANGELOG,ch0*/README,ch0*/*/README,docs/*}.md", GLOB_BRACE, NULL, &pages) !=
        0)
        exit(1);
    tcase_add_loop_test(tests, lesson_agrees_with_its_sources, 0, (int)pages.gl_pathc);
    tcase_add_loop_test(tests, checker_gives_the_right_verdict, 0, COUNT(CASES));
}
