/* In every test the address is in %rdi, and 7712 is where the access itself comes. A call was to
 * come first, so the flags, %rax, %rcx, %rdx and %rsi are free. */
#include "device_checks.h"

#include "cusim/runtime/checks/window.h"
#include "hook_calls.h"

#include <stdlib.h>

static void write_stack_test(FILE *out)
{
    fprintf(out, "\tmovq %%rdi,%%rax\n");
    fprintf(out, "\tsubq %%rsp,%%rax\n");
    fprintf(out, "\tcmpq $%d,%%rax\n", NEAR_STACK_POINTER);
    fprintf(out, "\tjb 7712f\n");
}

/* The tests know it as 7710. It comes after them, or clang would take a .loc before it for its own.
 */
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
    fprintf(out, "\tsubl $1,7710f+%zu(%%rip)\n", offsetof(Window, uses_left));
    fprintf(out, "\tjns 7712f\n");
    fprintf(out, "7711:\n");
}

static void write_reread_test(int bytes, FILE *out)
{
    fprintf(out, "\tmovq %%rdi,%%rax\n");
    fprintf(out, "\tsubq 7710f+%zu(%%rip),%%rax\n", offsetof(Window, start));
    fprintf(out, "\tcmpq 7710f+%zu(%%rip),%%rax\n", offsetof(Window, end));
    fprintf(out, "\tjae 7711f\n");
    fprintf(out, "\tmovq 7710f+%zu(%%rip),%%rcx\n", offsetof(Window, reads));
    fprintf(out, "\tmovq 7710f+%zu(%%rip),%%rdx\n", offsetof(Window, calm_since));
    fprintf(out, "\tcmpq %%rdx,(%%rcx,%%rax,%zu)\n", sizeof(Record) / bytes);
    fprintf(out, "\tjb 7711f\n");
    fprintf(out, "\tmovq %%rdi,7710f+%zu(%%rip)\n", offsetof(Window, last_address));
    write_countdown(out);
}

static void write_repeat_test(FILE *out)
{
    fprintf(out, "\tcmpq 7710f+%zu(%%rip),%%rdi\n", offsetof(Window, repeated));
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
        Hook hook = hook_called_by(line);
        if (hook.bytes == 0 || hook.bytes > (int)sizeof(Record)) {
            fprintf(out, "%s\n", with_jump_for_return(line));
            continue;
        }
        if (line->is_in_loop) {
            if (hook.reads) write_reread_test(hook.bytes, out);
            write_repeat_test(out);
        }
        if (line->is_in_loop || !line->ends_thread) write_stack_test(out); /* else once a thread */
        fputs("\tleaq 7710f(%rip),%rsi\n", out);
        fprintf(out, "\tcall cusim_device_%s%d@PLT\n7712:\n", hook.access, hook.bytes);
        write_window(line->is_in_loop, out);
    }
    free(lines.items);
}
