#include "host_checks.h"

#include "unroll.h"
#include "view_tests.h"

#include <stdlib.h>

static bool is_hook_in_loop(const CodeLine *line)
{
    return line->is_in_loop && hook_called_by(line).bytes > 0;
}

/* A block's accesses are counted all at once, at the first of them. */
static HostWork *place_counts(CodeLines lines)
{
    HostWork *counts = zeroed(lines.count * sizeof *counts);
    size_t *first_in_block = zeroed(lines.count * sizeof *first_in_block);
    for (size_t i = 0; i < lines.count; i++) {
        if (!is_hook_in_loop(&lines.items[i])) continue;
        size_t *first = &first_in_block[lines.items[i].block];
        if (*first == 0) *first = i;
        counts[*first].accesses++;
        counts[*first].loads += hook_called_by(&lines.items[i]).reads;
    }
    free(first_in_block);
    return counts;
}

/* A branch costs least when it is not taken, so the way to the hook lies apart, and tells the hook
 * where to go on. */
static void write_checked_access(Hook hook, size_t view, FILE *out)
{
    write_view(view, out);
    write_view_test(view, "%rdi", 0, "7711f", out);
    if (may_read_poison(hook)) write_poison_test("%rdi", "7711f", out);
    fprintf(out, "7712:\n\t.subsection 1\n7711:\n");
    fprintf(out, "\tmovq $cusim_view.%zu@tpoff,%%rsi\n", view);
    fprintf(out, "\tleaq 7712b(%%rip),%%rdx\n");
    fprintf(out, "\tjmp cusim_loop_%s%d@PLT\n\t.subsection 0\n", hook.access, hook.bytes);
}

/* It must walk through memory, and share no access with a loop that has a copy already. */
static bool gains_by_unrolling(const Loop *loop, const bool *is_copied)
{
    bool walks = false;
    for (int i = 0; i < loop->path.count; i++) {
        if (!is_hook_in_loop(&loop->lines.items[loop->path.lines[i]])) continue;
        if (is_copied[loop->path.lines[i]]) return false;
        walks |= loop->steps[i] != UNEVEN && loop->steps[i] != 0;
    }
    return walks;
}

static void write_checks(char *assembly, bool unrolls, FILE *out)
{
    CodeLines lines = blocks_read(assembly);
    HostWork *counts = place_counts(lines);
    bool *is_copied = zeroed(lines.count * sizeof *is_copied);
    for (size_t i = 0; i < lines.count; i++) {
        const CodeLine *line = &lines.items[i];
        bool is_hook = is_hook_in_loop(line);
        if (is_hook && unrolls && !is_copied[i]) {
            Loop loop = {lines, counts, find_loop_path(lines, i), {0}};
            find_steps(lines, &loop.path, loop.steps);
            if (gains_by_unrolling(&loop, is_copied)) {
                write_unrolled(&loop, out);
                for (int at = 0; at < loop.path.count; at++) is_copied[loop.path.lines[at]] = true;
            }
        }
        if (is_hook || (i > 0 && line[-1].is_in_loop && line[-1].target))
            fprintf(out, ORIGINAL_LINE ":\n", i);
        write_counts(counts[i], out);
        if (is_hook)
            write_checked_access(hook_called_by(line), i, out);
        else
            fprintf(out, "%s\n", line->text);
    }
    free(is_copied);
    free(counts);
    free(lines.items);
}

void inline_host_checks(char *assembly, FILE *out)
{
    write_checks(assembly, true, out);
}

void inline_host_checks_for_debugger(char *assembly, FILE *out)
{
    write_checks(assembly, false, out);
}
