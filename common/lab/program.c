#include "common/lab/program.h"

#include "common/errors.h"
#include "common/lab/backend.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP = 'h', CHECK = 'c', PROFILE = 'p', FIRST_OPTION = 256 };

static const Part *all_parts, *chosen_part;

__attribute__((noreturn, format(printf, 1, 2))) static void refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs(". See --help.\n", stderr);
    va_end(arguments);
    exit(2);
}

static void show_help(const char *program, const char *about, const Option *options)
{
    printf("usage: %s%s [OPTION]...\n%s\n", program, all_parts ? " [PART]" : "", about);
    if (all_parts) puts("\nParts (* runs only when named):");
    for (const Part *part = all_parts; part && part->name; part++)
        printf(" %c%-18s %s\n", part->only_by_name ? '*' : ' ', part->name, part->help);

    puts("\nOptions (N is a number such as 1000, 2^20 or 16M):");
    for (const Option *option = options; option->name; option++) {
        const char *value = option->number ? "N" : option->text ? "FILE" : "";
        printf("  --%s %-*s %s", option->name, 15 - (int)strlen(option->name), value, option->help);
        if (option->number && *option->number) printf(" (default %zu)", *option->number);
        putchar('\n');
    }
    printf("  %-18s %s\n", "--check", "run on the simulator, which checks every access");
    printf("  %-18s %s\n", "--profile", "the same, and show what limits each kernel");
    printf("  %-18s %s\n", "--help", "show this text");
}

static bool parse_number(const char *text, size_t *number)
{
    bool power = strncmp(text, "2^", 2) == 0;
    if (power) text += 2;
    if (!isdigit((unsigned char)*text)) return false;

    char *end;
    errno = 0;
    size_t value = strtoull(text, &end, 10), shift = 0;
    const char *units = "KMG", *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (power) {
        shift = value;
        value = 1;
    } else if (unit) {
        shift = 10 * (size_t)(unit - units + 1);
        end++;
    }
    if (errno || *end || shift > 63 || value > SIZE_MAX >> shift) return false;
    *number = value << shift;
    return true;
}

static void set_option(const Option *option, const char *value)
{
    if (option->flag) *option->flag = true;
    if (option->text) *option->text = value;
    if (!option->number) return;
    size_t max = option->max ? option->max : SIZE_MAX;
    if (!parse_number(value, option->number) || *option->number < option->min ||
        *option->number > max)
        refuse("--%s takes a whole number from %zu to %zu, not \"%s\"", option->name, option->min,
               max, value);
}

static struct option *getopt_table(const Option *options)
{
    int count = 0;
    while (options[count].name) count++;
    struct option *table = host_array((size_t)count + 4, sizeof *table);
    for (int i = 0; i < count; i++) {
        int argument = options[i].flag ? no_argument : required_argument;
        table[i] = (struct option){options[i].name, argument, NULL, FIRST_OPTION + i};
    }
    table[count] = (struct option){"help", no_argument, NULL, HELP};
    table[count + 1] = (struct option){"check", no_argument, NULL, CHECK};
    table[count + 2] = (struct option){"profile", no_argument, NULL, PROFILE};
    table[count + 3] = (struct option){0};
    return table;
}

static const Part *find_part(const char *name)
{
    for (const Part *part = all_parts; part->name; part++)
        if (strcmp(part->name, name) == 0) return part;
    refuse("there is no part called \"%s\"", name);
}

bool program_read_options(int argc, char **argv, const char *about, const Option *options,
                          const Part *parts)
{
    all_parts = parts;
    bool check = false;
    struct option *table = getopt_table(options);
    for (int found; (found = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (found == ':') refuse("%s needs a value", argv[optind - 1]);
        if (found == '?' && optopt > 0 && optopt < FIRST_OPTION && argv[optind - 1][1] != '-')
            refuse("-%c is not an option", optopt);
        if (found == '?') refuse("%s is not an option", argv[optind - 1]);
        if (found == HELP) {
            show_help(argv[0], about, options);
            exit(0);
        }
        if (found == CHECK || found == PROFILE) check = true;
        if (found == PROFILE) setenv("CUSIM_PROFILE", "1", 1);
        if (found >= FIRST_OPTION) set_option(&options[found - FIRST_OPTION], optarg);
    }
    free(table);

    if (parts && optind < argc) chosen_part = find_part(argv[optind++]);
    if (optind < argc) refuse("unexpected argument \"%s\"", argv[optind]);

    setvbuf(stdout, NULL, _IOLBF, 0); /* in a pipe too, output and errors stay in order */
    return check;
}

void program_start(int argc, char **argv, const char *about, const Option *options,
                   const Part *parts)
{
    backend_start(argv, program_read_options(argc, argv, about, options, parts));
}

static void list_other_parts(void)
{
    int column = 0;
    for (const Part *part = all_parts; part->name; part++) {
        if (!part->only_by_name) continue;
        if (column == 0) column = printf("\nRun only when named:");
        if (column + strlen(part->name) >= 80) column = printf("\n ");
        column += printf(" %s", part->name);
    }
    if (column > 0) putchar('\n');
}

void program_run_parts(void)
{
    backend_show_progress();
    for (const Part *part = all_parts; part->name; part++) {
        if (chosen_part ? part != chosen_part : part->only_by_name) continue;
        printf("\n== %s: %s\n", part->name, part->help);
        part->run();
    }
    if (!chosen_part) list_other_parts();
}
