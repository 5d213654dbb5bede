/* The rewriter on awkward launches, and on text that is not a program at all. */
#include "tests/support/test.h"

#include "common/lab/data.h"
#include "cusim/driver/rewrite.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const LAUNCHES[][2] = {
    {"k<<<1, 2>>>(a);", "(::cusim_configure(\"k\", 1, 2), k(a));"},
    {"k << < 1, 2 >> > ();", "(::cusim_configure(\"k\", 1, 2), k      ());"},
    {"if (x) k<<<n >> 1, f<a<b>>>>>(0);",
     "if (x) (::cusim_configure(\"k\", n >> 1, f<a<b>>), k  (0));"},
    {"else ::a::k<b<c>, (1 > 2)><<<1,\n2>>>();",
     "else (::cusim_configure(\"::a::k<b<c>, (1 > 2)>\", 1, 2), ::a::k<b<c>, (1 > 2)>\n());"},
    {"if (x) (*t[1])<<<1,1>>>();", "if (x) (::cusim_configure(\"(*t[1])\", 1,1), (*t[1])());"},
    {"s->k[i]<<<1,1>>>();", "(::cusim_configure(\"s->k[i]\", 1,1), s->k[i]());"},
    {"puts(\"k<<<1,1>>>()\"); R\"(\"<<<)\"; 1'000;",
     "puts(\"k<<<1,1>>>()\"); R\"(\"<<<)\"; 1'000;"},
    {"friend A operator<<<T>(A, B);", "friend A operator<<<T>(A, B);"},
};

static char *without_spaces(char *text)
{
    char *to = text;
    for (const char *from = text; (*to = *from); from++) to += *to != ' ';
    return text;
}

START_TEST(launches_become_calls)
{
    char *result, *want = strdup(LAUNCHES[_i][1]);
    size_t size;
    FILE *out = open_memstream(&result, &size);
    Source source = source_read(LAUNCHES[_i][0], (Settings){.is_cuda = true, .home = "/"}, stderr);
    rewrite(&source, out);
    fclose(out);
    ck_assert_int_eq(source.errors, 0);
    source_free(&source);
    strrchr(result, '#')[-1] = '\0'; /* the table of sources follows the last line mark */
    ck_assert_str_eq(without_spaces(result), without_spaces(want));
    free(result);
    free(want);
}
END_TEST

static void survives(const char *text)
{
    ck_assert_int_eq(LLVMFuzzerTestOneInput((const uint8_t *)text, strlen(text)), 0);
}

START_TEST(random_tokens_do_no_harm)
{
    static const char *const pieces[] = {"<<<",
                                         ">>>",
                                         "<",
                                         ">",
                                         "(",
                                         ")",
                                         "[",
                                         "]",
                                         "{",
                                         "}",
                                         ";",
                                         ",",
                                         "=",
                                         "*",
                                         "::",
                                         "\n",
                                         "\"",
                                         "R\"(",
                                         "k ",
                                         "void ",
                                         "extern ",
                                         "static ",
                                         "struct ",
                                         "operator ",
                                         ":",
                                         "+=",
                                         "__host__ ",
                                         "__launch_bounds__",
                                         "__global__ ",
                                         "__shared__ ",
                                         "__device__ ",
                                         "__attribute__",
                                         "cusim_lacks ",
                                         "\n# 1 \"f\" 3\n"};
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        char text[512] = "";
        for (uint64_t left = random_below(&seed, 24); left > 0; left--)
            strcat(text, pieces[random_below(&seed, COUNT(pieces))]);
        survives(text);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, launches_become_calls, 0, COUNT(LAUNCHES));
    tcase_add_test(tests, random_tokens_do_no_harm);
}
