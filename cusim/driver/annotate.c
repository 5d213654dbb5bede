#include "annotate.h"

#include "cusim/runtime/base/base.h"
#include "cusim/runtime/base/code_note.h"
#include "instructions.h"

#include <stdlib.h>
#include <string.h>

/* Each access in the source must stay one place in the code, or lanes that make it together would
 * seem not to. So loops stay rolled, and no code is copied. */
#ifdef __x86_64__
#define MACHINE_FLAGS " -mno-red-zone" /* our calls write just below the stack pointer */
#else
#define MACHINE_FLAGS ""
#endif
static const char GCC_FLAGS[] = "--param=max-completely-peel-times=0 -fno-thread-jumps "
                                "--param=max-jump-thread-duplication-stmts=0" MACHINE_FLAGS;
static const char CLANG_FLAGS[] = "-mllvm -disable-tail-duplicate -mllvm -disable-early-taildup "
                                  "-mllvm -tail-dup-placement=0 -mllvm -pragma-unroll-threshold=0 "
                                  "-mllvm -unroll-count=1" MACHINE_FLAGS;

const char *annotate_flags(bool is_clang)
{
    return is_clang ? CLANG_FLAGS : GCC_FLAGS;
}

typedef struct {
    long file, line, column;
} Position;

typedef struct {
    const char *text;
    bool is_instruction, is_piece;
    Instruction instruction;
    Position position; /* in the source */
} AssemblyLine;

typedef struct {
    FILE *output;
    LIST(AssemblyLine) block; /* the basic block that has been read and not yet written */
    bool starts_function;
    Position position;
    LIST(long) own_headers; /* by their numbers as files */
} Annotator;

/* The label 7700 stands just after the hook's call. */
static void write_note(FILE *output, double cycles, int flags)
{
    fprintf(output,
            "\t.pushsection cusim_notes,\"a?\",%%progbits\n\t.p2align 2\n\t.long 7700b-.\n"
            "\t.short %d,%d\n\t.popsection\n",
            (int)MIN(cycles * NOTE_UNITS_PER_CYCLE, UINT16_MAX), flags);
}

static void write_hook(FILE *output, bool must_keep_flags)
{
#ifdef __x86_64__
    fputs(must_keep_flags ? "\tpushq %rcx\n\tmovzbl %fs:cusim_tracing@tpoff,%ecx\n\tjrcxz 7701f\n"
                            "\tpushfq\n\tcall cusim_trace_code\n7700:\tpopfq\n7701:\tpopq %rcx\n"
                          : "\tcmpb $0,%fs:cusim_tracing@tpoff\n\tje 7700f\n"
                            "\tcall cusim_trace_code\n7700:\n",
          output);
#else
    (void)must_keep_flags;
    fputs("\tstp x16,x30,[sp,-16]!\n\tbl cusim_trace_code\n7700:\tldp x16,x30,[sp],16\n", output);
#endif
}

/* Whether the processor's flags may hold something that is still needed, as the block begins. */
static bool flags_are_live(const Annotator *annotator)
{
    for (size_t i = 0; i < annotator->block.count; i++) {
        const AssemblyLine *line = &annotator->block.items[i];
        if (!line->is_instruction) continue;
        if (reads_flags(&line->instruction)) return true;
        if (overwrites_flags(&line->instruction)) return false;
    }
    return true;
}

static double block_cycles(const Annotator *annotator)
{
    Arithmetic sum = {0};
    for (size_t i = 0; i < annotator->block.count; i++) {
        const AssemblyLine *line = &annotator->block.items[i];
        bool is_intrinsic = false;
        for (size_t j = 0; j < annotator->own_headers.count; j++)
            is_intrinsic |= annotator->own_headers.items[j] == line->position.file;
        if (line->is_instruction) arithmetic_add(&sum, &line->instruction, is_intrinsic);
    }
    return arithmetic_cycles(&sum);
}

static int block_flags(const Annotator *annotator)
{
    int flags = annotator->starts_function ? ENTERS_FUNCTION : 0;
    for (size_t i = 0; i < annotator->block.count; i++) {
        const AssemblyLine *line = &annotator->block.items[i];
        if (line->is_instruction && strstr(line->text, "gridDim")) flags |= READS_GRID_SIZE;
    }
    return flags;
}

/* Loads, or stores, that follow each other at one line and column were one in the source. */
static void find_pieces(Annotator *annotator, const char *direction)
{
    AssemblyLine *before = NULL;
    for (size_t i = 0; i < annotator->block.count; i++) {
        AssemblyLine *line = &annotator->block.items[i];
        if (!line->is_instruction || !strstr(line->text, "__tsan_") ||
            !strstr(line->text, direction) || !is_call(&line->instruction))
            continue;
        if (before && memcmp(&before->position, &line->position, sizeof(Position)) == 0)
            before->is_piece = line->is_piece = true;
        before = line;
    }
}

static void write_line(FILE *output, const AssemblyLine *line)
{
    const char *name = line->is_instruction ? line->instruction.name : "";
    if (strcmp(name, "tbz") == 0 || strcmp(name, "tbnz") == 0) {
        /* These branches of Arm's reach only 32 KiB, and the hooks may have pushed the target off.
         */
        const char *operands = line->instruction.operands, *target = strrchr(operands, ',');
        fprintf(output, "\t%s %.*s,7701f\n\tb %s\n7701:\n", name[2] == 'z' ? "tbnz" : "tbz",
                (int)(target - operands), operands, target + 1);
        return;
    }
    fprintf(output, "%s\n%s", line->text, line->is_piece ? "7700:\n" : "");
    if (line->is_piece) write_note(output, 0, IS_PIECE);
}

static void write_block(Annotator *annotator)
{
    FILE *output = annotator->output;
    find_pieces(annotator, "read");
    find_pieces(annotator, "write");
    bool has_hook = false;
    for (size_t i = 0; i < annotator->block.count; i++) {
        const AssemblyLine *line = &annotator->block.items[i];
        if (line->is_instruction && !has_hook && !is_jump(&line->instruction)) {
            write_hook(output, flags_are_live(annotator));
            write_note(output, block_cycles(annotator), block_flags(annotator));
            has_hook = true;
            annotator->starts_function = false;
        }
        if (line->is_instruction && is_return(&line->instruction)) {
            write_hook(output, false);
            write_note(output, 0, LEAVES_FUNCTION);
        }
        write_line(output, line);
    }
    annotator->block.count = 0;
}

/* gcc's are like .L12, and clang's like .LBB0_12. Their other labels serve the debugger. */
static bool is_jump_target(const char *line)
{
    return strncmp(line, ".L", 2) == 0 &&
           (line[2 + strspn(line + 2, "0123456789")] == ':' ||
            (strncmp(line, ".LBB", 4) == 0 && line[4 + strspn(line + 4, "0123456789")] == '_'));
}

static void read_directive(Annotator *annotator, char *directive)
{
    char *rest = directive + strcspn(directive, " \t");
    if (rest - directive == 4 && strncmp(directive, ".loc", 4) == 0) {
        annotator->position.file = strtol(rest, &rest, 10);
        annotator->position.line = strtol(rest, &rest, 10);
        annotator->position.column = strtol(rest, &rest, 10);
    } else if (strncmp(directive, ".file", 5) == 0 && strstr(rest, "cusim/include")) {
        APPEND(annotator->own_headers, strtol(rest, NULL, 10));
    } else if (strncmp(directive, ".type", 5) == 0 && strstr(rest, "function")) {
        write_block(annotator);
        annotator->starts_function = true;
    }
}

void annotate(char *assembly, FILE *output)
{
    Annotator annotator = {.output = output};
    bool in_users_asm = false;
    for (char *text; (text = strsep(&assembly, "\n"));) {
        char *word = text + strspn(text, " \t");
        if (word[0] == '#' && strstr(word, "APP")) in_users_asm = !strstr(word, "NO_APP");
        if (is_jump_target(text)) write_block(&annotator);
        if (word[0] == '.') read_directive(&annotator, word);

        AssemblyLine line = {.text = text, .position = annotator.position};
        line.is_instruction = !in_users_asm && instruction_read(text, &line.instruction);
        APPEND(annotator.block, line);
        if (line.is_instruction && (is_jump(&line.instruction) || is_return(&line.instruction)))
            write_block(&annotator);
    }
    write_block(&annotator);
    free(annotator.block.items);
    free(annotator.own_headers.items);
}
