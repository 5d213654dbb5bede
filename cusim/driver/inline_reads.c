#include "inline_reads.h"

#include "cusim/runtime/checks/window.h"

#include <string.h>

/* The address is in %rdi. A call was to come here, so the flags and these registers are free. */
static void write_short_cut(int bytes, FILE *out)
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
    fprintf(out, "7711:\tcall cusim_read%d@PLT\n7712:\n", bytes);
}

/* The size of the read that a line calls the hook for, if it is one that has a short cut; or 0. */
static int size_of_read(const char *line)
{
#ifdef __x86_64__
    char size[2];
    int end = 0;
    sscanf(line, " call%*[q \t]__tsan_read%1[48]@PLT%n", size, &end);
    return end > 0 ? size[0] - '0' : 0;
#else
    return (void)line, 0;
#endif
}

void inline_reads(char *assembly, FILE *out)
{
    for (const char *line; (line = strsep(&assembly, "\n"));) {
        int bytes = size_of_read(line);
        if (bytes > 0)
            write_short_cut(bytes, out);
        else
            fprintf(out, "%s\n", line);
    }
}
