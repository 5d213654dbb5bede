#include "quiet_code.h"

#include <string.h>

static bool calls(const CodeLine *line, const char *function)
{
    return line->is_instruction && is_named(line->instruction.name, " call callq ") &&
           strstr(line->instruction.operands, function);
}

static bool mentions_any(const Instruction *instruction, const char *const *words)
{
    while (*words && !strstr(instruction->operands, *words)) words++;
    return *words != NULL;
}

static bool is_quiet(const CodeLine *line)
{
    static const char *const own_memory[] = {"(%rsp)", "threadIdx", "blockIdx", "blockDim", NULL};
    static const char *const unsaved[] = {"%r8",  "%r9",  "%r10", "%r11",
                                          "%xmm", "%ymm", "%zmm", NULL};
    const Instruction *instruction = &line->instruction;
    if (!line->is_instruction || calls(line, "cusim_thread_reached_end")) return true;
    bool uses_memory =
        strchr(instruction->operands, '(') && strncmp(instruction->name, "lea", 3) != 0;
    return !is_call(instruction) && !mentions_any(instruction, unsaved) &&
           (!uses_memory || mentions_any(instruction, own_memory));
}

/* Whether what is left of a basic block is quiet. It may go on elsewhere after a check. */
static bool ends_quietly(const CodeLine *call, const CodeLine *end)
{
    for (const CodeLine *line = call + 1; line < end && line->block == call->block; line++) {
        if (line->is_check || !is_quiet(line)) return false;
        if (line->is_instruction && is_jump(&line->instruction)) break;
    }
    return true;
}

static void mark_function(CodeLines lines, size_t first, size_t end, Lead *leads)
{
    bool passes_any = false;
    for (size_t i = first; i < end; i++) {
        const CodeLine *line = &lines.items[i];
        if (!line->ends_thread || line->block == i || !calls(line, "cusim_sync_threads") ||
            !ends_quietly(line, lines.items + end))
            continue;
        leads[i] = PASSES_BARRIER;
        passes_any = true;
    }
    for (size_t i = first; i < end && passes_any; i++)
        if (leads[i] != PASSES_BARRIER && !is_quiet(&lines.items[i]))
            leads[lines.items[i].block] = CATCHES_UP;
}

Lead *find_quiet_code(CodeLines lines)
{
    Lead *leads = zeroed(lines.count * sizeof *leads);
    for (size_t first = 0, end = 1; first < lines.count; end++) {
        if (end < lines.count && !lines.items[end].starts_function) continue;
        mark_function(lines, first, end, leads);
        first = end;
    }
    return leads;
}
