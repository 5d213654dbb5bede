/* In every test the address is in %rdi, and 7712 is where the access itself comes. A call was to
 * come first, so the flags, %rax, %rcx, %rdx and %rsi are free. */
#include "inline_checks.h"

#include "blocks.h"
#include "cusim/runtime/base/host_work.h"
#include "cusim/runtime/checks/window.h"
#include "cusim/runtime/memory/poison.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char access[6]; /* "read" or "write" */
    int bytes;
} Hook;

/* Whether a line calls the hook for a plain access. */
static bool is_hook(const char *line, Hook *hook)
{
    char size[3] = "";
#ifdef __x86_64__
    sscanf(line, " call%*[q \t]__tsan_%5[a-z]%2[0-9]", hook->access, size);
#else
    (void)line;
#endif
    hook->bytes = (int)strtol(size, NULL, 10);
    return hook->bytes > 0;
}

static bool reads(Hook hook)
{
    return strcmp(hook.access, "read") == 0;
}

static void write_stack_test(FILE *out)
{
    fprintf(out, "\tmovq %%rdi,%%rax\n");
    fprintf(out, "\tsubq %%rsp,%%rax\n");
    fprintf(out, "\tcmpq $%d,%%rax\n", NEAR_STACK_POINTER);
    fprintf(out, "\tjb 7712f\n");
}

/* The tests that follow know it as 7710. */
static void write_window(bool is_in_loop, FILE *out)
{
    size_t before = offsetof(Window, is_in_loop);
    fprintf(out, "\t.pushsection .data\n\t.balign 64\n7710:\t.zero %zu\n\t.byte %d\n", before,
            is_in_loop);
    if (is_in_loop) fprintf(out, "\t.zero %zu\n", sizeof(Window) - before - 1);
    fprintf(out, "\t.popsection\n");
}

/* The end of both tests. 7711 is where one that fails goes on. */
static void write_countdown(FILE *out)
{
    fprintf(out, "\tsubl $1,7710b+%zu(%%rip)\n", offsetof(Window, uses_left));
    fprintf(out, "\tjns 7712f\n");
    fprintf(out, "7711:\n");
}

static void write_reread_test(int bytes, FILE *out)
{
    fprintf(out, "\tmovq %%rdi,%%rax\n");
    fprintf(out, "\tsubq 7710b+%zu(%%rip),%%rax\n", offsetof(Window, start));
    fprintf(out, "\tcmpq 7710b+%zu(%%rip),%%rax\n", offsetof(Window, end));
    fprintf(out, "\tjae 7711f\n");
    fprintf(out, "\tmovq 7710b+%zu(%%rip),%%rcx\n", offsetof(Window, reads));
    fprintf(out, "\tmovq 7710b+%zu(%%rip),%%rdx\n", offsetof(Window, calm_since));
    fprintf(out, "\tcmpq %%rdx,(%%rcx,%%rax,%zu)\n", sizeof(Record) / bytes);
    fprintf(out, "\tjb 7711f\n");
    fprintf(out, "\tmovq %%rdi,7710b+%zu(%%rip)\n", offsetof(Window, last_address));
    write_countdown(out);
}

static void write_repeat_test(FILE *out)
{
    fprintf(out, "\tcmpq 7710b+%zu(%%rip),%%rdi\n", offsetof(Window, repeated));
    fprintf(out, "\tjne 7711f\n");
    write_countdown(out);
}

/* The processor guesses that a function returns to the latest call. After a barrier that was
 * another thread's, so a kernel ends faster by a jump, which is guessed from its own past. */
static const char *with_jump_for_return(const CodeLine *line)
{
#ifdef __x86_64__
    if (line->ends_thread && line->is_instruction && is_return(&line->instruction))
        return "\tpopq %rcx\n\tjmp *%rcx";
#endif
    return line->text;
}

void inline_device_checks(char *assembly, FILE *out)
{
    CodeLines lines = blocks_read(assembly);
    for (const CodeLine *line = lines.items; line < lines.items + lines.count; line++) {
        Hook hook;
        if (!is_hook(line->text, &hook) || hook.bytes > (int)sizeof(Record)) {
            fprintf(out, "%s\n", with_jump_for_return(line));
            continue;
        }
        write_window(line->is_in_loop, out);
        if (line->is_in_loop) {
            if (reads(hook)) write_reread_test(hook.bytes, out);
            write_repeat_test(out);
        }
        if (line->is_in_loop || !line->ends_thread) write_stack_test(out); /* else once a thread */
        fputs("\tleaq 7710b(%rip),%rsi\n", out);
        fprintf(out, "\tcall cusim_device_%s%d@PLT\n7712:\n", hook.access, hook.bytes);
    }
    free(lines.items);
}

/* `view` numbers this place's own HostView, of which each thread has a copy. A branch costs least
 * when it is not taken, so the way to the hook lies apart, and tells the hook where to go on. */
static void write_view_test(Hook hook, size_t view, FILE *out)
{
    fprintf(out, "\t.pushsection .tbss,\"awT\",@nobits\n\t.balign 8\n");
    fprintf(out, "cusim_view.%zu:\t.zero %zu\n\t.popsection\n", view, sizeof(HostView));
    fprintf(out, "\tmovq %%rdi,%%rax\n");
    fprintf(out, "\tsubq %%fs:cusim_view.%zu@tpoff+%zu,%%rax\n", view, offsetof(HostView, from));
    fprintf(out, "\tcmpq %%fs:cusim_view.%zu@tpoff+%zu,%%rax\n", view, offsetof(HostView, end));
    fprintf(out, "\tjae 7711f\n");
    if (reads(hook) && hook.bytes >= 4) fprintf(out, "\tcmpl $%u,(%%rdi)\n\tje 7711f\n", POISON);
    fprintf(out, "7712:\n\t.subsection 1\n7711:\n");
    fprintf(out, "\tmovq $cusim_view.%zu@tpoff,%%rsi\n", view);
    fprintf(out, "\tleaq 7712b(%%rip),%%rdx\n");
    fprintf(out, "\tjmp cusim_loop_%s%d@PLT\n\t.subsection 0\n", hook.access, hook.bytes);
}

static bool is_hook_in_loop(const CodeLine *line, Hook *hook)
{
    return line->is_instruction && line->is_in_loop && is_hook(line->text, hook);
}

static void write_count(size_t amount, size_t field, FILE *out)
{
    if (amount > 0) fprintf(out, "\taddq $%zu,%%fs:cusim_host_work@tpoff+%zu\n", amount, field);
}

/* A block's accesses are counted all at once, at the first of them. */
void inline_host_checks(char *assembly, FILE *out)
{
    CodeLines lines = blocks_read(assembly);
    HostWork *uncounted = zeroed(lines.count * sizeof *uncounted);
    Hook hook;
    for (size_t i = 0; i < lines.count; i++) {
        if (!is_hook_in_loop(&lines.items[i], &hook)) continue;
        uncounted[lines.items[i].block].accesses++;
        uncounted[lines.items[i].block].loads += reads(hook);
    }
    for (size_t i = 0; i < lines.count; i++) {
        const CodeLine *line = &lines.items[i];
        if (!is_hook_in_loop(line, &hook)) {
            fprintf(out, "%s\n", line->text);
            continue;
        }
        write_count(uncounted[line->block].accesses, offsetof(HostWork, accesses), out);
        write_count(uncounted[line->block].loads, offsetof(HostWork, loads), out);
        uncounted[line->block] = (HostWork){0};
        write_view_test(hook, i, out);
    }
    free(uncounted);
    free(lines.items);
}
