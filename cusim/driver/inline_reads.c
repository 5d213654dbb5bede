#include "inline_reads.h"

#include "cusim/runtime/checks/window.h"

#include <string.h>

/* In both tests the address is in %rdi, and 7712 is where the access itself comes. A call was to
 * come first, so the flags and these registers are free. */
static void write_stack_test(FILE *out)
{
    fprintf(out, "\tmovq %%rdi,%%rax\n");
    fprintf(out, "\tsubq %%rsp,%%rax\n");
    fprintf(out, "\tcmpq $%d,%%rax\n", NEAR_STACK_POINTER);
    fprintf(out, "\tjb 7712f\n");
}

static void write_window_test(int bytes, FILE *out)
{
    fprintf(out, "\t.pushsection .bss\n\t.balign 64\n7710:\t.zero %zu\n\t.popsection\n",
            sizeof(Window));
    fprintf(out, "\tleaq 7710b(%%rip),%%rsi\n");
    fprintf(out, "\tmovq %%rdi,%%rax\n");
    fprintf(out, "\tsubq %zu(%%rsi),%%rax\n", offsetof(Window, start));
    fprintf(out, "\tcmpq %zu(%%rsi),%%rax\n", offsetof(Window, end));
    fprintf(out, "\tjae 7711f\n");
    fprintf(out, "\tmovq %zu(%%rsi),%%rcx\n", offsetof(Window, reads));
    fprintf(out, "\tmovq (%%rcx,%%rax,%zu),%%rax\n", sizeof(Record) / bytes);
    fprintf(out, "\tcmpq %zu(%%rsi),%%rax\n", offsetof(Window, calm_since));
    fprintf(out, "\tjb 7711f\n");
    fprintf(out, "\tmovq %%rdi,%zu(%%rsi)\n", offsetof(Window, last_address));
    fprintf(out, "\tsubq $1,%zu(%%rsi)\n", offsetof(Window, reads_left));
    fprintf(out, "\tjns 7712f\n");
    fprintf(out, "7711:\n");
}

/* Whether a line calls the hook for a plain access of 4 or 8 bytes. */
static bool is_hook(const char *line, bool *writes, int *bytes)
{
    char access[6] = "", size[2] = "";
    int end = 0;
#ifdef __x86_64__
    sscanf(line, " call%*[q \t]__tsan_%5[a-z]%1[48]@PLT%n", access, size, &end);
#else
    (void)line;
#endif
    *writes = strcmp(access, "write") == 0;
    *bytes = size[0] - '0';
    return end > 0;
}

void inline_reads(char *assembly, FILE *out)
{
    for (const char *line; (line = strsep(&assembly, "\n"));) {
        bool writes;
        int bytes;
        if (!is_hook(line, &writes, &bytes)) {
            fprintf(out, "%s\n", line);
            continue;
        }
        if (!writes) write_window_test(bytes, out);
        write_stack_test(out);
        fprintf(out, "\tcall cusim_%s%d@PLT\n7712:\n", writes ? "write" : "read", bytes);
    }
}
