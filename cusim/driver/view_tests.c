#include "view_tests.h"

#include "cusim/runtime/memory/poison.h"

void write_view(size_t view, FILE *out)
{
    fprintf(out, "\t.pushsection .tbss,\"awT\",@nobits\n\t.balign 8\n");
    fprintf(out, "cusim_view.%zu:\t.zero %zu\n\t.popsection\n", view, sizeof(HostView));
}

static void write_end_test(size_t view, const char *on_failure, FILE *out)
{
    fprintf(out, "\tcmpq %%fs:cusim_view.%zu@tpoff+%zu,%%rax\n", view, offsetof(HostView, end));
    fprintf(out, "\tjae %s\n", on_failure);
}

void write_view_test(size_t view, const char *address, int reach, const char *on_failure, FILE *out)
{
    fprintf(out, "\tmovq %s,%%rax\n", address);
    fprintf(out, "\tsubq %%fs:cusim_view.%zu@tpoff+%zu,%%rax\n", view, offsetof(HostView, from));
    write_end_test(view, on_failure, out);
    if (reach == 0) return;
    fprintf(out, "\taddq $%d,%%rax\n", reach);
    write_end_test(view, on_failure, out);
}

void write_poison_test(const char *address, const char *on_failure, FILE *out)
{
    fprintf(out, "\tcmpl $%u,(%s)\n\tje %s\n", POISON, address, on_failure);
}

static void write_count(size_t amount, size_t field, FILE *out)
{
    if (amount > 0) fprintf(out, "\taddq $%zu,%%fs:cusim_host_work@tpoff+%zu\n", amount, field);
}

void write_counts(HostWork work, FILE *out)
{
    write_count(work.accesses, offsetof(HostWork, accesses), out);
    write_count(work.loads, offsetof(HostWork, loads), out);
}
