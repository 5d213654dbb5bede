/* The label 7700 stands just after a call, and 7701 where the program goes on. */
#include "block_hooks.h"

#include "cusim/runtime/base/code_note.h"
#include "cusim/runtime/kernel/scheduler.h"

/* For a branch to 7702. */
static void write_call_apart(const char *function, FILE *output)
{
    fputs("7701:\n\t.subsection 1\n", output);
    fprintf(output, "7702:\tcall %s\n7700:\tjmp 7701b\n\t.subsection 0\n", function);
}

#ifdef __x86_64__
/* One test of the thread's mode (runtime/kernel/trace.h) finds both one that is traced, which is
 * above 0, and one that is ahead, which is below. */
void write_block_hook(BlockHook hook, FILE *output)
{
    hook.catches_up |= hook.keeps_flags; /* that test cannot tell them apart */
    const char *function = !hook.catches_up ? "cusim_trace_code"
                           : hook.traces    ? "cusim_trace_or_catch_up"
                                            : "cusim_catch_up";
    if (hook.keeps_flags) {
        fputs("\tpushq %rcx\n\tmovzbl %fs:cusim_mode@tpoff,%ecx\n\tjrcxz 7701f\n", output);
        fprintf(output, "\tpushfq\n\tcall %s\n7700:\tpopfq\n7701:\tpopq %%rcx\n", function);
        return;
    }
    fputs("\tcmpb $0,%fs:cusim_mode@tpoff\n", output);
    if (hook.lies_apart) {
        fprintf(output, "\t%s 7702f\n", hook.catches_up ? "jne" : "jg");
        write_call_apart(function, output);
    } else {
        fprintf(output, "\t%s 7701f\n\tcall %s\n", hook.catches_up ? "je" : "jle", function);
        write_end_of_call(output);
    }
}
#else
void write_block_hook(BlockHook hook, FILE *output)
{
    (void)hook;
    fputs("\tstp x16,x30,[sp,-16]!\n\tbl cusim_trace_code\n", output);
    write_end_of_call(output);
    fputs("\tldp x16,x30,[sp],16\n", output);
}
#endif

/* The barrier's file and line are in %rdi and %esi. See cusim_next_stop (runtime/kernel/ahead.h).
 */
void write_barrier_pass(FILE *output)
{
    fputs("\tmovq cusim_next_stop(%rip),%rax\n", output);
    fprintf(output, "\tcmpq %zu(%%rax),%%rdi\n\tjne 7702f\n", offsetof(Stop, barrier.file));
    fprintf(output, "\tcmpl %zu(%%rax),%%esi\n\tjne 7702f\n", offsetof(Stop, barrier.line));
    fprintf(output, "\taddq $%zu,%%rax\n\tmovq %%rax,cusim_next_stop(%%rip)\n", sizeof(Stop));
    write_call_apart("cusim_pass_barrier", output);
}

void write_end_of_call(FILE *output)
{
    fputs("7700:\n7701:\n", output);
}

void write_note(FILE *output, double cycles, size_t costliest, int flags)
{
    fputs("\t.pushsection cusim_notes,\"a?\",%progbits\n\t.p2align 2\n\t.long 7700b-.\n", output);
    if (costliest)
        fprintf(output, "\t.long .Lcusim_after_%zu-.\n", costliest);
    else
        fputs("\t.long 7701b-.\n", output);
    fprintf(output, "\t.short %d,%d\n\t.popsection\n",
            (int)MIN(cycles * NOTE_UNITS_PER_CYCLE, UINT16_MAX), flags);
}

void write_end_of_line(FILE *output, size_t number)
{
    fprintf(output, ".Lcusim_after_%zu:\n", number);
}
