/* Round 0 tests every access, and runs only once. Then the other rounds are the loop, and the
 * first of them tests the whole stretch that an access in even steps will cover. */
#include "unroll.h"

#include "view_tests.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_ROUNDS = 4, MOST_ROUNDS = 8, ENOUGH_INSTRUCTIONS = 200 };

typedef struct {
    const Loop *loop;
    FILE *out;
    int round, rounds;
    char address[8]; /* the register that has the next hook's */
    HostWork uncounted;
    SourcePosition position;
} Copy;

static const CodeLine *line_at(const Loop *loop, int index)
{
    return &loop->lines.items[loop->path.lines[index % loop->path.count]];
}

/* A file with a higher number may not have been declared yet. */
static void write_position(Copy *copy, SourcePosition at)
{
    if (at.file > line_at(copy->loop, 0)->position.file) return;
    if (memcmp(&at, &copy->position, sizeof at) != 0)
        fprintf(copy->out, "\t.loc %ld %ld %ld\n", at.file, at.line, at.column);
    copy->position = at;
}

/* Follows a jump to 7720f. It brings the counts up to date, and keeps the flags as it does so. */
static void write_way_out(const Copy *copy, const char *target)
{
    const size_t amounts[] = {copy->uncounted.accesses, copy->uncounted.loads};
    const size_t fields[] = {offsetof(HostWork, accesses), offsetof(HostWork, loads)};
    fputs("\t.subsection 1\n7720:\tpushq %rax\n", copy->out);
    if (strcmp(copy->address, "%rdi") != 0) fprintf(copy->out, "\tmovq %s,%%rdi\n", copy->address);
    for (int i = 0; i < 2; i++) {
        if (amounts[i] == 0) continue;
        fprintf(copy->out, "\tmovq %%fs:cusim_host_work@tpoff+%zu,%%rax\n", fields[i]);
        fprintf(copy->out, "\tleaq %zu(%%rax),%%rax\n", amounts[i]);
        fprintf(copy->out, "\tmovq %%rax,%%fs:cusim_host_work@tpoff+%zu\n", fields[i]);
    }
    fprintf(copy->out, "\tpopq %%rax\n\tjmp %s\n\t.subsection 0\n", target);
}

static void write_way_to_line(const Copy *copy, size_t number)
{
    char *label = text(ORIGINAL_LINE, number);
    write_way_out(copy, label);
    free(label);
}

static void write_hook(Copy *copy, int index)
{
    size_t number = copy->loop->path.lines[index];
    int step = copy->loop->steps[index];
    Hook hook = hook_called_by(line_at(copy->loop, index));
    bool tests_view = copy->round <= 1 || step == UNEVEN;
    int reach = copy->round == 1 && step != UNEVEN ? (copy->rounds - 1) * step : 0;
    if (tests_view) write_view_test(number, copy->address, reach, "7720f", copy->out);
    if (may_read_poison(hook)) write_poison_test(copy->address, "7720f", copy->out);
    if (tests_view || may_read_poison(hook)) write_way_to_line(copy, number);
    strcpy(copy->address, "%rdi");
    copy->uncounted.accesses += copy->loop->counts[number].accesses;
    copy->uncounted.loads += copy->loop->counts[number].loads;
}

/* Whether the path goes on at a jump's target. */
static bool is_taken(const Loop *loop, int index)
{
    const LoopPath *path = &loop->path;
    size_t after = next_instruction(loop->lines, path->lines[index] + 1);
    return after != path->lines[(index + 1) % path->count];
}

/* The path must run straight on, so a jump that it takes becomes the opposite one: jl gives jnl. */
static void write_branch(const Copy *copy, int index)
{
    const Instruction *jump = &line_at(copy->loop, index)->instruction;
    if (!has_condition(jump)) return;
    if (is_taken(copy->loop, index)) {
        bool is_negated = jump->name[1] == 'n';
        fprintf(copy->out, "\tj%s%s 7720f\n", is_negated ? "" : "n", jump->name + 1 + is_negated);
        write_way_to_line(copy, copy->loop->path.lines[index] + 1);
    } else {
        fprintf(copy->out, "\t%s 7720f\n", jump->name);
        write_way_out(copy, jump->operands);
    }
}

/* The host shares its code with the device, but may use a misaligned pointer. */
static bool tests_alignment(const Loop *loop, int index)
{
    const CodeLine *test = line_at(loop, index), *jump = line_at(loop, index + 1);
    if (!is_named(test->instruction.name, " testb ") || test->instruction.operands[0] != '$' ||
        !jump->is_check || !is_named(jump->instruction.name, " je jne ") ||
        reads_flags(&line_at(loop, index + 2)->instruction))
        return false;
    const CodeLine *failure =
        is_taken(loop, index + 1) ? jump + 1 : &loop->lines.items[jump->target];
    while (!failure->is_instruction || is_named(failure->instruction.name, " movq leaq "))
        failure++;
    return strstr(failure->text, "__ubsan_handle_type_mismatch");
}

/* The copy calls no hook, so an address that is in a register can stay there. */
static bool only_passes_address(Copy *copy, int index)
{
    char from[sizeof copy->address];
    int length = 0;
    sscanf(line_at(copy->loop, index)->text, " movq %7[%a-z0-9], %%rdi%n", from, &length);
    if (length == 0 || strncmp(from, "%r", 2) != 0 || strcmp(from, "%rax") == 0 ||
        !is_call(&line_at(copy->loop, index + 1)->instruction))
        return false;
    strcpy(copy->address, from);
    return true;
}

static void write_round(Copy *copy)
{
    for (int i = 0; i < copy->loop->path.count; i++) {
        const CodeLine *line = line_at(copy->loop, i);
        write_position(copy, line->position);
        if (i == 0 && copy->round <= 1) {
            write_counts(copy->uncounted, copy->out);
            copy->uncounted = (HostWork){0};
        }
        if (i == 0 && copy->round == 1) fputs("\t.p2align 4\n7721:\n", copy->out);
        if (is_call(&line->instruction))
            write_hook(copy, i);
        else if (is_jump(&line->instruction))
            write_branch(copy, i);
        else if (tests_alignment(copy->loop, i))
            i++;
        else if (!only_passes_address(copy, i))
            fprintf(copy->out, "%s\n", line->text);
    }
}

void write_unrolled(const Loop *loop, FILE *out)
{
    Copy copy = {loop, out, .address = "%rdi", .position = line_at(loop, 0)->position};
    copy.rounds = MIN(MAX(ENOUGH_INSTRUCTIONS / loop->path.count, FEWEST_ROUNDS), MOST_ROUNDS);
    for (; copy.round <= copy.rounds; copy.round++) write_round(&copy);
    write_counts(copy.uncounted, out);
    fputs("\tjmp 7721b\n", out);
    write_position(&copy, line_at(loop, 0)->position);
}
